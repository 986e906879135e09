import { useContext, useState } from "react";
import { podNameOf } from "../../api/names";
import type { PodOutcome } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { Note } from "../../ui/Section";
import { AnswerSide } from "./answerSide";
import type { OutcomeGroup } from "./outcomeGroups";
import { ownerOf, PodLink } from "./PodLink";

interface Props {
  group: OutcomeGroup<Pick<PodOutcome, "pod" | "workload" | "tried">>;
  /** Whether only the pods whose decisions the answer has are links. The session may have none of the others. */
  linksOnlyTried?: boolean;
}

/** The first cell of a row about some pods of one workload. All but the first pod are folded. */
export function PodsCell({ group, linksOnlyTried }: Props) {
  const [open, setOpen] = useState(false);
  const side = useContext(AnswerSide);
  const [first] = group;
  return (
    <th scope="row">
      {(open ? group : [first]).map(({ pod, tried }) => (
        <div key={pod}>
          {linksOnlyTried && !tried ? podNameOf(pod) : <PodLink pod={pod} side={tried ? side : undefined} />}
        </div>
      ))}
      {group.length > 1 && (
        <Button look="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show fewer" : `and ${formatNumber(group.length - 1)} more`}
        </Button>
      )}
      <Note>{ownerOf(first)}</Note>
    </th>
  );
}
