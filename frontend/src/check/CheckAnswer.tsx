import { CircleAlert, CircleCheck, CircleHelp } from "lucide-react";
import type { ChangeCheck } from "../api/types.gen";
import { FindingList } from "../findings/FindingList";
import { Emphasised } from "../ui/Emphasised";
import { Card, Muted } from "../ui/Layout";
import { Section } from "../ui/Section";
import { KeepButton } from "../whatif/answer/AnswerButtons";
import { AnswerNotes } from "../whatif/answer/AnswerNotes";
import { Disagreements } from "../whatif/answer/Disagreements";
import { Launches } from "../whatif/answer/Launches";
import styles from "./Check.module.css";
import { NodeChanges } from "./NodeChanges";
import { Rollouts } from "./Rollouts";
import { costSentences, findingLabel, verdictLabel } from "./verdict";

/** Shows the result of a check: the verdict, the findings, each workload, the room that it takes, and the nodes. */
export function CheckAnswer({ result, stale }: { result: ChangeCheck; stale: boolean }) {
  const { findings, workloads, room, nodes, grown } = result;
  return (
    <>
      <Verdict result={result} />
      <FindingList findings={findings} stale={stale} labelOf={findingLabel} />
      {grown && (
        <>
          <Launches title={grown.leads ? undefined : "New nodes, if the pools can grow"} launches={grown.launches} />
          <Disagreements sentences={grown.disagreements} />
        </>
      )}
      <Rollouts workloads={workloads} />
      {room.message && (
        <Section title="Room">
          <Card>
            <p>{room.message}</p>
          </Card>
        </Section>
      )}
      <NodeChanges nodes={nodes} />
      <AnswerNotes summary={result} />
    </>
  );
}

function Verdict({ result }: { result: ChangeCheck }) {
  const { text, tone } = verdictLabel(result);
  return (
    <Card label="Answer">
      <div className={styles.verdict} data-tone={tone}>
        {tone === "good" && <CircleCheck size={22} />}
        {tone === "warn" && <CircleHelp size={22} />}
        {tone === "bad" && <CircleAlert size={22} />}
        <div>
          <Muted>{result.title}</Muted>
          <p role="status" aria-label="Headline">
            <strong className={styles.word}>{text}.</strong> <Emphasised text={result.headline} />
          </p>
          {costSentences(result).map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </div>
        <KeepButton />
      </div>
    </Card>
  );
}
