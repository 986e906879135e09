import type { ReactNode } from "react";
import { useFindings, useLastQuestion, useSummary } from "../api/queries";
import { useDispatch } from "../state/AppStateProvider";
import type { WhatIfTab } from "../state/whatIfForm";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { PageHeader } from "../ui/Layout";
import { Note } from "../ui/Section";
import { Tabs } from "../ui/Tabs";
import { AnswerView } from "./answer/AnswerView";
import { KeptAnswers } from "./KeptAnswers";
import { answerLayoutOf, questionTabs, tabOf } from "./questions";
import { useWhatIfForm } from "./useWhatIfForm";

interface Tab {
  id: WhatIfTab;
  title: string;
  content: ReactNode;
}

/** The What if page: a tab for each question, and one for the kept answers. */
export function WhatIfPage() {
  const [form, change] = useWhatIfForm();
  const { data: status, error } = useLastQuestion();
  const kept = useFindings().data?.length ?? 0;
  const nodes = useSummary().data?.nodes;
  const dispatch = useDispatch();
  if (!status) return error && <Callout tone="bad">{error.message}</Callout>;

  const asked = status.question.topic;
  const answeredOn = status.state === "idle" ? undefined : tabOf(asked);
  const answer = <AnswerView key={JSON.stringify(status.question)} status={status} {...answerLayoutOf(asked)} />;
  const tabs: Tab[] = [
    ...questionTabs.map(({ topic, tabTitle, Form }) => ({
      id: topic,
      title: tabTitle,
      content: <Form answer={topic === answeredOn ? answer : undefined} />,
    })),
    { id: "kept", title: kept > 0 ? `Kept (${kept})` : "Kept", content: <KeptAnswers /> },
  ];
  const open = tabs.find(({ id }) => id === (form.tab ?? answeredOn)) ?? tabs[0];
  const examples = (
    <Button look="link" onClick={() => dispatch({ type: "showPage", page: "examples" })}>
      Try an example
    </Button>
  );
  return (
    <>
      <PageHeader title="What if">
        <Note>Answered by the real scheduler, in memory. Asking changes nothing.</Note>
      </PageHeader>
      {nodes === 0 && (
        <Callout tone="accent" action={examples}>
          This cluster has no nodes yet, so there is little to ask about.
        </Callout>
      )}
      <Tabs
        label="Questions"
        flush
        tabs={Object.fromEntries(tabs.map(({ title, content }) => [title, content]))}
        value={open?.title ?? ""}
        onChange={(title) => change({ tab: tabs.find((tab) => tab.title === title)?.id })}
      />
    </>
  );
}
