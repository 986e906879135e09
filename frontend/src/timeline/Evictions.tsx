import { useAct } from "../actions/useAct";
import type { TimedEviction } from "../api/types.gen";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { count, countdown } from "../ui/format";
import { Note } from "../ui/Section";
import { useNow } from "../ui/useNow";

const most = 3;

/** The pods that a NoExecute taint will remove once their tolerationSeconds have passed. */
export function Evictions({ evictions }: { evictions: TimedEviction[] }) {
  const act = useAct();
  return (
    <>
      {evictions.slice(0, most).map(({ node, pods, due }) => (
        <Callout
          key={node}
          tone="warn"
          action={
            <Button look="link" onClick={() => act({ kind: "Skip", target: node })}>
              Skip the wait
            </Button>
          }
        >
          A NoExecute taint will evict {count(pods, "pod")} from {node}
          {pods > 1 && ", the first"} in <Countdown to={due} />.
        </Callout>
      ))}
      {evictions.length > most && <Note>And the same on {count(evictions.length - most, "more node")}.</Note>}
    </>
  );
}

function Countdown({ to }: { to: string }) {
  const now = useNow(1000);
  return <strong role="timer">{countdown(Date.parse(to) - now)}</strong>;
}
