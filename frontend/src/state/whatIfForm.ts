import type { Settings, Topic, Workload } from "../api/types.gen";

/** A tab of the What if page: the topic of its question, or the list of kept answers. */
export type WhatIfTab = Topic | "kept";

/** Where the pod or the node to have more of comes from: an object in the cluster, or a manifest. */
export type TemplateSource = "cluster" | "manifest";

/**
 * The fields of the What if page, which outlast a visit to another page.
 *
 * Declared here are those that another page fills in, and those that name objects of the cluster. A question's form
 * declares any others in its own file, as whatif/forms/FitForm.tsx does.
 */
export interface WhatIfForm {
  /** The open tab. Until one is chosen, it is that of the last question. */
  tab?: WhatIfTab;
  seed: string;
  /** Whether to leave out what the autoscalers would do. */
  noAutoscale?: boolean;

  /** How each side of a comparison differs from the running settings. */
  a: Partial<Settings>;
  b?: Partial<Settings>;

  /** Whether the nodes fail, and are not drained. */
  lose: boolean;
  /** Whether the nodes that fail are deleted too. */
  gone: boolean;
  scope: "nodes" | "label" | "sweep";
  podSource: TemplateSource;

  nodes: string[];
  /** Picks the nodes to drain. It reads KEY=VALUE, or only KEY while no value is chosen. */
  selector: string;
  /** Limits the nodes that a sweep, an upgrade or a shrink tries. It reads like `selector`. */
  among: string;
  /** The workload to have more of, as NAMESPACE/KIND/NAME. Without it the form takes one from the cluster. */
  workload?: string;
  /** The node to have more of. Without it the form takes one from the cluster. */
  node?: string;
  /** The YAML to compare in a consolidation, and the name of the NodePool that it began as. */
  editedPool?: { name: string; manifest: string };
}

/** The fields of the What if page before anything is typed. */
export const blankWhatIfForm: WhatIfForm = {
  seed: "",
  a: {},
  lose: false,
  gone: false,
  scope: "nodes",
  podSource: "cluster",
  nodes: [],
  selector: "",
  among: "",
};

/** Clears the fields that name objects of the cluster, for when another cluster is opened. */
export const withoutClusterObjects = (form: WhatIfForm): WhatIfForm => ({
  ...form,
  nodes: [],
  selector: "",
  among: "",
  workload: undefined,
  node: undefined,
  editedPool: undefined,
});

type WorkloadName = Pick<Workload, "namespace" | "kind" | "name">;

/** Returns a workload's name as NAMESPACE/KIND/NAME. */
export const workloadKey = ({ namespace, kind, name }: WorkloadName) => `${namespace}/${kind}/${name}`;

/** Returns the fields that ask how many more replicas of a workload fit. */
export const fitFormFor = (workload: WorkloadName): Partial<WhatIfForm> => ({
  tab: "fit",
  podSource: "cluster",
  workload: workloadKey(workload),
});

/** Returns the fields that ask about draining or losing the nodes of a selector, or else the one node. */
export function drainFormFor(
  { node, selector }: { node: string; selector?: string },
  lose: boolean,
  gone = false,
): Partial<WhatIfForm> {
  if (selector) return { tab: "drain", lose, gone, scope: "label", selector };
  return { tab: "drain", lose, gone, scope: "nodes", nodes: [node] };
}
