import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useEffectEvent } from "react";
import { postJson } from "../../api/client";
import { useLastQuestion } from "../../api/queries";
import { queryClient, sessionKey } from "../../api/queryClient";
import type { Question } from "../../api/types.gen";
import { TodaysNodesSwitch } from "../../pools/TodaysNodesSwitch";
import { useAppState, useDispatch } from "../../state/AppStateProvider";
import { Button } from "../../ui/Button";
import { NumberField } from "../../ui/Field";
import { Row } from "../../ui/Layout";
import { ErrorResult } from "../../yaml/ApplyResult";
import { QuestionResult } from "../answer/QuestionResult";
import { useWhatIfForm } from "../useWhatIfForm";
import { ManifestField } from "./ManifestField";
import styles from "./QuestionForm.module.css";

/** What the What if page gives to the form of each question. */
export interface QuestionProps {
  /** The answer to the last question, if that was asked on this tab. It draws nothing until there is an answer. */
  answer?: ReactNode;
}

interface Props extends QuestionProps {
  /** The question, without its seed. It is undefined while the fields do not make one. */
  question?: Question;
  /** The fields, which share a row. */
  children: ReactNode;
  /** A YAML editor beneath the fields. */
  manifest?: { label: string; value: string; onChange(text: string): void };
  /** Whether the question is also answered with the pools grown, and so has a switch to leave that out. */
  grows?: boolean;
  /** What is shown until a question is asked. */
  introduction: ReactNode;
}

/** The frame of every question's form: its fields, the seed, the Run button, and beneath them the result. */
export function QuestionForm({ answer, question, children, manifest, grows, introduction }: Props) {
  const dispatch = useDispatch();
  const { askAtOnce } = useAppState();
  const [{ seed, noAutoscale }, change] = useWhatIfForm();
  const status = useLastQuestion().data;
  const start = useMutation({
    async mutationFn(asked: Question) {
      await postJson(["whatif", "start"], asked);
      // The last answer's pods go too.
      await queryClient.invalidateQueries({ queryKey: [sessionKey] });
    },
  });
  function ask(asked: Question) {
    dispatch({ type: "questionAsked" });
    start.mutate(asked);
  }
  function run() {
    if (question) ask({ ...question, seed: Number(seed), noAutoscale: grows && noAutoscale });
  }

  const runAtOnce = useEffectEvent(run);
  const due = askAtOnce && question !== undefined;
  useEffect(() => {
    if (due) runAtOnce();
  }, [due]);

  function submit(event: FormEvent) {
    event.preventDefault();
    run();
  }

  function result() {
    if (start.error) {
      return (
        <div className={styles.refusal}>
          <ErrorResult title="This cannot be asked" error={start.error} />
        </div>
      );
    }
    if (!status || !answer) return introduction;
    return (
      <QuestionResult status={status} onAgain={() => ask(status.question)}>
        {answer}
      </QuestionResult>
    );
  }
  return (
    <>
      <form className={styles.form} aria-label="Question" onSubmit={submit}>
        <Row>
          {children}
          <div className={styles.run}>
            {grows && <TodaysNodesSwitch on={noAutoscale} onChange={(noAutoscale) => change({ noAutoscale })} />}
            <NumberField
              caption="Seed"
              title="Decides between nodes with equal scores. The same seed gives the same answer."
              placeholder="0"
              value={seed}
              onChange={(seed) => change({ seed })}
            />
            <Button look="primary" type="submit" disabled={!question}>
              <Play size={13} />
              Run
            </Button>
          </div>
        </Row>
        {manifest && <ManifestField {...manifest} onRun={run} />}
      </form>
      {result()}
    </>
  );
}
