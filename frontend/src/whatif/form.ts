import type { Question, Settings, Topic } from "../api/types.gen";

export const tabs = ["compare", "drain", "fit", "add-nodes", "shrink", "kept"] as const;

export type Tab = (typeof tabs)[number];

/** Whether the thing to have more of is in the cluster, or in a manifest. */
export type Source = "cluster" | "manifest";

/** The fields of all the questions. One that is absent takes its value from the cluster. */
export interface WhatIfForm {
  /** Until one is chosen, it is that of the last question. */
  tab?: Tab;
  seed: string;

  /** How each side differs from the running settings. */
  a: Partial<Settings>;
  b?: Partial<Settings>;
  seeds: string;

  lose: boolean;
  scope: "nodes" | "label" | "sweep";
  nodes: string[];
  /** The selectors read KEY=VALUE, or only KEY while no value is chosen. A sweep and a shrink keep to `among`. */
  selector: string;
  among: string;

  podSource: Source;
  /** NAMESPACE/KIND/NAME. */
  workload?: string;
  podManifest?: string;
  most: string;

  nodeSource: Source;
  node?: string;
  nodeManifest?: string;
}

export const blankForm: WhatIfForm = {
  seed: "",
  a: {},
  seeds: "5",
  lose: false,
  scope: "nodes",
  nodes: [],
  selector: "",
  among: "",
  podSource: "cluster",
  most: "",
  nodeSource: "cluster",
};

/** What still makes sense in another cluster. */
export const withoutObjects = (form: WhatIfForm): WhatIfForm => ({
  ...form,
  nodes: [],
  selector: "",
  among: "",
  workload: undefined,
  node: undefined,
});

/** The tab that shows a topic's answers. Fixes have none: they are in the decision panel. */
export const tabOf = (topic?: Topic) => tabs.find((tab) => tab === (topic === "sweep" ? "drain" : topic));

export const likeOf = ({ namespace, kind, name }: { namespace: string; kind: string; name: string }) =>
  `${namespace}/${kind}/${name}`;

export const fitOf = (workload: Parameters<typeof likeOf>[0]): Partial<WhatIfForm> => ({
  tab: "fit",
  podSource: "cluster",
  workload: likeOf(workload),
});

export const drainOf = ({ node, selector }: { node: string; selector?: string }, lose: boolean): Partial<WhatIfForm> =>
  selector ? { tab: "drain", lose, scope: "label", selector } : { tab: "drain", lose, scope: "nodes", nodes: [node] };

const lacksValue = (selector: string) => selector !== "" && !selector.includes("=");

/** Each of these is undefined while a field that it needs is empty. */
export function drainQuestion({ lose, scope, nodes, selector, among }: WhatIfForm): Question | undefined {
  switch (scope) {
    case "nodes":
      return nodes.length > 0 ? { topic: "drain", lose, nodes } : undefined;
    case "label":
      return selector.includes("=") ? { topic: "drain", lose, selector } : undefined;
    case "sweep":
      return lacksValue(among) ? undefined : { topic: "sweep", lose, selector: among };
  }
}

export const shrinkQuestion = ({ among }: WhatIfForm): Question | undefined =>
  lacksValue(among) ? undefined : { topic: "shrink", selector: among };

export function moreQuestion(topic: Topic, source: Source, like: string, manifest: string): Question | undefined {
  if (source === "cluster") return like ? { topic, like } : undefined;
  return manifest.trim() ? { topic, manifest } : undefined;
}
