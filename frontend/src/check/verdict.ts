import type { ChangeCheck, Cost, Finding } from "../api/types.gen";
import type { Label } from "../ui/Badge";

const failure: Label = { text: "Fails", tone: "bad" };
const notJudged: Label = { text: "Not judged", tone: "unknown" };
const warning: Label = { text: "Warning", tone: "warn" };

type Judged = Pick<Finding, "code" | "fails">;

/** Returns what a finding means for a check: that it fails, that a part was not judged, or only a warning. */
export function findingLabel({ code, fails }: Judged): Label {
  if (code === "not-judged") return notJudged;
  return fails ? failure : warning;
}

/** Returns a check's verdict in a word or three. What was not judged never looks like a pass. */
export function verdictLabel({ ok, findings }: Pick<ChangeCheck, "ok"> & { findings: Judged[] }): Label {
  if (ok) return { text: "Passes", tone: "good" };
  return findings.map(findingLabel).includes(failure) ? failure : { text: "Not fully judged", tone: "warn" };
}

interface Costed {
  cost?: Pick<Cost, "amount" | "message">;
  grown?: { headline: string; cost: Pick<Cost, "amount"> };
}

/** Returns the sentences on the nodes that a change needs or alters, with their cost. No cost is said twice. */
export function costSentences({ cost, grown }: Costed): string[] {
  const sentences = grown ? [grown.headline] : [];
  if (cost && cost.amount !== grown?.cost.amount) sentences.push(`The change alters the nodes. ${cost.message}`);
  return sentences;
}
