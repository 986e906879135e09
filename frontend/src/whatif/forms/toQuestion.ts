import type { Question, Topic } from "../../api/types.gen";
import type { TemplateSource, WhatIfForm } from "../../state/whatIfForm";

declare module "../../state/whatIfForm" {
  interface WhatIfForm {
    /** The numbers of an upgrade, as they were typed. */
    surge?: string;
    maxUnavailable?: string;
    /** What a shrink or a consolidation leaves room to lose: "node", "zone" or nothing. */
    survive?: string;
  }
}

const lacksValue = (selector: string) => selector !== "" && !selector.includes("=");

/** Returns the drain or the sweep that the fields ask for, or undefined while a needed field is empty. */
export function drainQuestion({ lose, gone, scope, nodes, selector, among }: WhatIfForm): Question | undefined {
  const event = lose && gone ? { lose, gone } : { lose };
  switch (scope) {
    case "nodes":
      return nodes.length > 0 ? { topic: "drain", ...event, nodes } : undefined;
    case "label":
      return selector.includes("=") ? { topic: "drain", ...event, selector } : undefined;
    case "sweep":
      return lacksValue(among) ? undefined : { topic: "sweep", ...event, selector: among };
  }
}

/** Returns the upgrade that the fields ask for, or undefined while a label has no value. */
export function upgradeQuestion({ among, ...typed }: WhatIfForm): Question | undefined {
  const surge = Number(typed.surge || 1);
  const maxUnavailable = Number(typed.maxUnavailable || (surge === 0 ? 1 : 0));
  return lacksValue(among) ? undefined : { topic: "upgrade", selector: among, surge, maxUnavailable };
}

/** Returns the shrink that the fields ask for, or undefined while a label has no value. */
export const shrinkQuestion = ({ among, survive }: WhatIfForm): Question | undefined =>
  lacksValue(among) ? undefined : { topic: "shrink", selector: among, survive };

/** Returns the consolidation that the fields ask for, or undefined while a label has no value or the editor is blank. */
export function consolidateQuestion({ among, survive, editedPool }: WhatIfForm): Question | undefined {
  if (lacksValue(among) || editedPool?.manifest.trim() === "") return undefined;
  return { topic: "consolidate", selector: among, survive, manifest: editedPool?.manifest };
}

/**
 * Returns a question about having more of an object: the one named `like`, or the one in the manifest. It is undefined
 * while the chosen source is empty.
 */
export function templateQuestion(
  topic: Topic,
  source: TemplateSource,
  like: string,
  manifest: string,
): Question | undefined {
  if (source === "cluster") return like ? { topic, like } : undefined;
  return manifest.trim() ? { topic, manifest } : undefined;
}
