import type { ComponentType } from "react";
import { useFindings, useInquiry } from "../api/queries";
import { Callout } from "../ui/Callout";
import { PageHeader } from "../ui/Layout";
import { Note } from "../ui/Section";
import { Tabs } from "../ui/Tabs";
import { AskAddNodes } from "./ask/AskAddNodes";
import { AskCompare } from "./ask/AskCompare";
import { AskDrain } from "./ask/AskDrain";
import { AskFit } from "./ask/AskFit";
import { AskShrink } from "./ask/AskShrink";
import { Findings } from "./Findings";
import { type Tab, tabOf, tabs } from "./form";
import { useForm } from "./useForm";

export function WhatIfPage() {
  const [form, change] = useForm();
  const { data: inquiry, error } = useInquiry();
  const kept = useFindings().data?.length ?? 0;
  if (!inquiry) return error && <Callout tone="bad">{error.message}</Callout>;

  const contents: Record<Tab, [title: string, content: ComponentType]> = {
    compare: ["Compare configs", AskCompare],
    drain: ["Drain or lose", AskDrain],
    fit: ["How many fit", AskFit],
    "add-nodes": ["Add nodes", AskAddNodes],
    shrink: ["Shrink", AskShrink],
    kept: [kept > 0 ? `Kept (${kept})` : "Kept", Findings],
  };
  return (
    <>
      <PageHeader title="What if">
        <Note>Answered by the real scheduler, in memory. Asking changes nothing.</Note>
      </PageHeader>
      <Tabs
        label="Questions"
        flush
        tabs={Object.fromEntries(Object.values(contents).map(([title, Content]) => [title, <Content key={title} />]))}
        value={contents[form.tab ?? tabOf(inquiry.question.topic) ?? "compare"][0]}
        onChange={(title) => change({ tab: tabs.find((tab) => contents[tab][0] === title) })}
      />
    </>
  );
}
