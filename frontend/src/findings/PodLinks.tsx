import { useState } from "react";
import { podNameOf } from "../api/names";
import type { Simulation } from "../api/selection";
import type { PodOutcome } from "../api/types.gen";
import { Button } from "../ui/Button";
import { formatNumber } from "../ui/format";
import { Muted } from "../ui/Layout";
import { useShortName } from "../ui/NodeName";
import { PodLink } from "../whatif/answer/PodLink";
import styles from "./Findings.module.css";

interface Props {
  pods: PodOutcome[];
  first: number;
  side?: Simulation;
  /** Whether an autoscaler gets them a node. One that was not tried then has no decision to open. */
  waitForNodes?: boolean;
}

/** Lists pods, each with its node, as links to their decisions. All but the first few are folded. */
export function PodLinks({ pods, first, side = "a", waitForNodes }: Props) {
  const [open, setOpen] = useState(false);
  const short = useShortName();
  if (pods.length === 0) return null;
  return (
    <ul className={styles.pods} aria-label="Pods">
      {(open ? pods : pods.slice(0, first)).map(({ pod, from, to, tried, headline }) => (
        <li key={pod}>
          {waitForNodes && !tried ? podNameOf(pod) : <PodLink pod={pod} side={tried ? side : undefined} />}{" "}
          <span title={headline || undefined}>
            <Muted>{whereText(short(from), short(to), waitForNodes ? "waits for a new node" : "has no node")}</Muted>
          </span>
        </li>
      ))}
      {pods.length > first && (
        <li>
          <Button look="invite" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? "Show fewer" : `and ${formatNumber(pods.length - first)} more`}
          </Button>
        </li>
      )}
    </ul>
  );
}

function whereText(from: string, to: string, withoutNode: string): string {
  if (!to) return from ? `leaves ${from}, and ${withoutNode}` : withoutNode;
  return from && from !== to ? `moves from ${from} to ${to}` : `on ${to}`;
}
