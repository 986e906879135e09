import { useEffect, useRef, useState } from "react";
import { useClusterAction } from "../actions/useApplyStep";
import type { PodDetail, PodStatus } from "../api/types.gen";
import { Fixes } from "../fixes/Fixes";
import { useJoinedHeadline } from "../fixes/useFixes";
import { useDispatch } from "../state/AppStateProvider";
import { Button } from "../ui/Button";
import { Row } from "../ui/Layout";
import { Note, Section, Verbatim } from "../ui/Section";
import { Blockers } from "./Blockers";
import { caveatsOf } from "./caveats";
import { ExtenderCalls } from "./ExtenderCalls";
import { FilterFunnel } from "./FilterFunnel";
import { PluginNotes } from "./PluginNotes";
import { PreemptionSection } from "./PreemptionSection";
import { SourceOutcomeSection } from "./SourceOutcomeSection";
import { SpreadCounts } from "./SpreadCounts";
import { SuccessorLink } from "./SuccessorLink";
import { TimePerPlugin } from "./TimePerPlugin";
import { TopScores } from "./TopScores";
import { Verdict } from "./Verdict";
import { WhyNot } from "./WhyNot";
import { WinnerComparison } from "./WinnerComparison";

interface Props {
  detail: PodDetail;
  /** Whether the attempt in hand is not the pod's latest, so that what is true of the pod now does not apply. */
  earlier: boolean;
  /** Whether the pod is from a what-if answer, so that nothing can be done to it. */
  fromWhatIf: boolean;
  onTab(title: string): void;
}

const waitingStatuses: PodStatus[] = ["pending", "gated", "noScheduler"];
const timeableStatuses: PodStatus[] = ["scheduled", "pending", "gated"];

/** The tab that explains a decision: the headline and the fixes, then the filters, the scores, and the scheduler's own words. */
export function DecisionTab({ detail: { decision, history, gates, source }, earlier, fromWhatIf, onTab }: Props) {
  const dispatch = useDispatch();
  const act = useClusterAction();
  const top = useRef<HTMLDivElement>(null);
  const [fixed, setFixed] = useState(false);
  const [namespace, name] = decision.pod.split("/");
  const [attempt] = decision.attempts;
  const verdict = earlier && attempt ? attempt.verdict : decision.verdict;
  const preempting = attempt?.node ? history.findLast((entry) => entry.outcome === "preempting") : undefined;
  // A dry attempt leaves the pod's message as the source wrote it.
  const message = earlier || attempt?.dry ? attempt?.message : decision.message || attempt?.message;
  const examined = attempt !== undefined && attempt.nodeCount > 0;
  const waiting = !earlier && waitingStatuses.includes(decision.status);
  const fixable = waiting && !fromWhatIf;
  const joined = useJoinedHeadline(decision.uid);
  const caveats = caveatsOf({ decision, source }, fromWhatIf);
  // Once the fixes go, as they do when one works, the news is in the verdict.
  useEffect(() => {
    if (fixable) return () => top.current?.scrollIntoView({ block: "nearest" });
  }, [fixable]);
  return (
    <>
      <div ref={top}>
        <Verdict
          text={verdict}
          headline={waiting ? decision.headline : undefined}
          joined={fixable ? joined : undefined}
          attempt={attempt}
        />
        {caveats.length > 0 && <Note>{caveats.join(" ")}</Note>}
        {preempting && (
          <Button look="link" onClick={() => dispatch({ type: "showAttempt", attempt: preempting.number })}>
            Show the attempt that preempted
          </Button>
        )}
      </div>
      {decision.successor && <SuccessorLink successor={decision.successor} follow={fixed} />}
      {fixable && <Fixes pod={decision.pod} uid={decision.uid} onApply={() => setFixed(true)} />}
      {decision.status === "gated" && !fromWhatIf && gates.length > 0 && (
        <Row>
          {gates.map((gate) => (
            <Button key={gate} onClick={() => act({ kind: "Ungate", target: name, namespace, remove: [gate] })}>
              Remove the gate {gate}
            </Button>
          ))}
        </Row>
      )}
      {source && <SourceOutcomeSection source={source} />}
      {examined && (
        <>
          <FilterFunnel attempt={attempt} />
          {attempt.node ? (
            <TopScores attempt={attempt} onShowAll={() => onTab("Scores")} />
          ) : (
            <Blockers blockers={attempt.blockers} diagnosed />
          )}
        </>
      )}
      {attempt && <ExtenderCalls steps={attempt.steps} />}
      {attempt?.notes?.length ? <PluginNotes notes={attempt.notes} /> : null}
      {examined && (
        <>
          <WinnerComparison attempt={attempt} />
          {attempt.spreads.map((spread) => (
            <SpreadCounts key={`${spread.topologyKey} ${spread.selector}`} spread={spread} />
          ))}
          {attempt.preemption && (
            <PreemptionSection preemption={attempt.preemption} verdict={verdict} namespace={namespace} />
          )}
          <WhyNot decision={decision} attempt={attempt} />
          {attempt.node && <Blockers blockers={attempt.blockers} diagnosed={false} />}
        </>
      )}
      {message && (
        <Section title={source ? "Schedlab's scheduler, in its own words" : "In Kubernetes' own words"}>
          <Verbatim>{message}</Verbatim>
        </Section>
      )}
      {!fromWhatIf && timeableStatuses.includes(decision.status) && <TimePerPlugin pod={decision.pod} />}
    </>
  );
}
