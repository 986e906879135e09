import { useState } from "react";
import type { PodOutcome } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { Note } from "../../ui/Section";
import type { OutcomeGroup } from "./outcomeGroups";
import { ownerOf, PodLink } from "./PodLink";

/** The first cell of a row about some pods of one workload. All but the first pod are folded. */
export function PodsCell({ group }: { group: OutcomeGroup<Pick<PodOutcome, "pod" | "workload" | "tried">> }) {
  const [open, setOpen] = useState(false);
  const [first] = group;
  return (
    <th scope="row">
      {(open ? group : [first]).map(({ pod, tried }) => (
        <div key={pod}>
          <PodLink pod={pod} side={tried ? "a" : undefined} />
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
