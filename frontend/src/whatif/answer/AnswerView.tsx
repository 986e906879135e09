import { type ReactNode, useState } from "react";
import type { Answer, Question, QuestionStatus, Table } from "../../api/types.gen";
import { Disclosure } from "../../ui/Disclosure";
import { Emphasised } from "../../ui/Emphasised";
import { Card, Muted, Row } from "../../ui/Layout";
import { WithShortNames } from "../../ui/NodeName";
import { Segmented } from "../../ui/Segmented";
import { YamlViewer } from "../../yaml/YamlViewer";
import styles from "./Answer.module.css";
import { ApplyButton, KeepButton } from "./AnswerButtons";
import { AnswerNotes } from "./AnswerNotes";
import { AnswerTables } from "./AnswerTables";
import { GrownView } from "./GrownView";
import { Launches } from "./Launches";
import { summaryOf } from "./summary";

/** How the answer to one topic is drawn, where that differs from the usual. */
export interface AnswerDrawing {
  /** Draws the result. Without it, the answer's tables are drawn. */
  drawResult?(answer: Answer, status: QuestionStatus): ReactNode;
  /** Returns the sentences that take the place of the headline, a line for each. */
  lead?(answer: Answer): string[] | undefined;
  /** Draws a button that takes the place of "Apply to the session". */
  drawAction?(question: Question): ReactNode;
}

interface Props extends AnswerDrawing {
  status: QuestionStatus & { tables?: Table[] };
}

/**
 * Shows an answer: its headline and what can be done with it, then its result, then what was assumed. In a cluster that
 * autoscales, the result with new nodes comes first, and a switch leads to the one on today's nodes.
 */
export function AnswerView({ status, drawResult, drawAction, lead }: Props) {
  const [nodes, setNodes] = useState<"grown" | "today">("grown");
  const { question, answer, tables = [], stale } = status;
  const summary = summaryOf(answer);
  if (!answer || !summary) return null;
  const manifest = drawAction ? "" : summary.manifest;
  const { grown } = summary;
  const leading = grown?.leads && nodes === "grown" ? grown : undefined;
  const following = grown?.leads ? undefined : grown;
  const lines = leading ? [leading.headline] : (lead?.(answer) ?? [summary.headline]);
  const aside = leading?.today ?? following?.headline;
  function result(answer: Answer) {
    if (leading) return <GrownView grown={leading} question={question} stale={stale} />;
    return drawResult ? drawResult(answer, status) : <AnswerTables tables={tables} />;
  }
  return (
    <>
      <Card label="Answer">
        <div className={styles.summary}>
          <div>
            <Muted>{summary.title}</Muted>
            <div role="status" aria-label="Headline">
              {lines.filter(Boolean).map((line) => (
                <p key={line}>
                  <Emphasised text={line} />
                </p>
              ))}
              {aside && (
                <p data-aside>
                  <WithShortNames text={aside} />
                </p>
              )}
            </div>
          </div>
          <div className={styles.actions}>
            <KeepButton />
            {drawAction?.(question)}
            {manifest && <ApplyButton manifest={manifest} stale={stale} withoutNewNodes={grown?.leads} />}
          </div>
        </div>
        {manifest && (
          <Disclosure title="What Apply does">
            <div className={styles.step}>
              <YamlViewer title="The step" text={manifest} />
            </div>
          </Disclosure>
        )}
      </Card>
      {grown?.leads && (
        <Row>
          <Segmented
            label="Result"
            options={[
              ["grown", "Once the pools have grown"],
              ["today", "On today's nodes"],
            ]}
            value={nodes}
            onChange={setNodes}
          />
        </Row>
      )}
      {result(answer)}
      {following && <Launches title="New nodes, if the pools can grow" launches={following.launches} />}
      <AnswerNotes summary={summary} />
    </>
  );
}
