import type { NodeResult } from "../api/explain.gen";
import { Badge } from "../ui/Badge";

/** A pod's verdict on one node, in a word or a number. */
export function NodeBadge({ result }: { result: NodeResult }) {
  if (result.chosen)
    return <Badge tone="good">{result.total === undefined ? "Chosen" : `Chosen · ${result.total}`}</Badge>;
  switch (result.state) {
    case "scored":
      return <Badge tone="plain">{result.tied ? `Tied · ${result.total}` : result.total}</Badge>;
    case "passed":
      return <Badge tone="plain">Passed</Badge>;
    case "rejected":
      return <Badge tone="bad">{result.badge}</Badge>;
    case "notExamined":
      return <Badge tone="faint">Not examined</Badge>;
  }
}
