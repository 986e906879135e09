import type { AttemptSummary, Decision } from "../api/types.gen";
import { useDispatch } from "../shell/workspace";
import { Button } from "../ui/Button";
import { Section, Verbatim } from "../ui/Section";
import { Blockers } from "./Blockers";
import { Funnel } from "./Funnel";
import { Preemption } from "./Preemption";
import { TopScores } from "./Scores";
import { SpreadCounts } from "./SpreadCounts";
import { Verdict } from "./Verdict";
import { WhyNot } from "./WhyNot";

interface Props {
  decision: Decision;
  history: AttemptSummary[];
  /** Whether the attempt in hand is not the pod's latest, so that what is true of the pod now does not apply. */
  earlier: boolean;
  onTab(title: string): void;
}

/** The answer first, then the filters, then the scores, then the scheduler's own words. */
export function DecisionTab({ decision, history, earlier, onTab }: Props) {
  const dispatch = useDispatch();
  const [attempt] = decision.attempts;
  const verdict = earlier && attempt ? attempt.verdict : decision.verdict;
  const preempting = attempt?.node ? history.findLast((entry) => entry.outcome === "preempting") : undefined;
  const message = earlier ? attempt?.message : decision.message || attempt?.message;
  return (
    <>
      <div>
        <Verdict text={verdict} attempt={attempt} />
        {preempting && (
          <Button look="link" onClick={() => dispatch({ type: "showAttempt", attempt: preempting.number })}>
            Show the attempt that preempted
          </Button>
        )}
      </div>
      {attempt && attempt.nodeCount > 0 && (
        <>
          <Funnel attempt={attempt} />
          {attempt.node ? (
            <TopScores attempt={attempt} onShowAll={() => onTab("Scores")} />
          ) : (
            <Blockers blockers={attempt.blockers} diagnosed />
          )}
          {attempt.spreads.map((spread) => (
            <SpreadCounts key={`${spread.topologyKey} ${spread.selector}`} spread={spread} />
          ))}
          {attempt.preemption && (
            <Preemption preemption={attempt.preemption} verdict={verdict} namespace={decision.pod.split("/")[0]} />
          )}
          <WhyNot pod={decision.pod} attempt={attempt} />
          {attempt.node && <Blockers blockers={attempt.blockers} diagnosed={false} />}
        </>
      )}
      {message && (
        <Section title="In Kubernetes' own words">
          <Verbatim>{message}</Verbatim>
        </Section>
      )}
    </>
  );
}
