import { CopyPlus } from "lucide-react";
import { useState } from "react";
import { useWorkloads } from "../../api/queries";
import { templates } from "../../editor/templates";
import { workloadKey } from "../../state/whatIfForm";
import { NumberField, SearchField, Select } from "../../ui/Field";
import { Placeholder } from "../../ui/Placeholder";
import { Segmented } from "../../ui/Segmented";
import { useDebounced } from "../../ui/useDebounced";
import { useWhatIfForm } from "../useWhatIfForm";
import { QuestionForm, type QuestionProps } from "./QuestionForm";
import { templateQuestion } from "./toQuestion";

declare module "../../state/whatIfForm" {
  interface WhatIfForm {
    podManifest?: string;
    /** The number of replicas at which counting stops. */
    most?: string;
  }
}

const introduction = (
  <Placeholder icon={<CopyPlus />} title="How many more fit?">
    Adds replicas of a workload or a pod until one finds no node. See where they go, and what stops the next.
  </Placeholder>
);

/** The form that asks how many more replicas of a workload or a pod fit. */
export function FitForm({ answer }: QuestionProps) {
  const [form, change] = useWhatIfForm();
  const { podSource, podManifest = templates.get("Pod") ?? "", most = "" } = form;
  const [search, setSearch] = useState("");
  const listed = useWorkloads({ search: useDebounced(search.trim()) }).data;
  const tooMany = search !== "" || (listed !== undefined && listed.total > listed.rows.length);
  const workloads =
    listed?.rows.filter(({ kind, custom, scalable }) => (custom ? scalable : kind !== "DaemonSet")) ?? [];
  const names = workloads.map(workloadKey);
  const like = form.workload ?? names[0] ?? "";
  const question = templateQuestion("fit", podSource, like, podManifest);
  const manifest = {
    label: "Pod or workload",
    value: podManifest,
    onChange: (podManifest: string) => change({ podManifest }),
  };
  return (
    <QuestionForm
      answer={answer}
      question={question && { ...question, most: Number(most) }}
      manifest={podSource === "manifest" ? manifest : undefined}
      grows
      introduction={introduction}
    >
      <Segmented
        label="More of"
        options={[
          ["cluster", "A workload"],
          ["manifest", "A manifest"],
        ]}
        value={podSource}
        onChange={(podSource) => change({ podSource })}
      />
      {podSource === "cluster" && tooMany && (
        <SearchField
          placeholder="Search workloads"
          value={search}
          onChange={(text) => {
            setSearch(text);
            change({ workload: undefined });
          }}
        />
      )}
      {podSource === "cluster" && (
        <Select
          caption="Workload"
          options={like ? [...new Set([...names, like])] : [["", "none found"]]}
          value={like}
          onChange={(workload) => change({ workload })}
        />
      )}
      <NumberField caption="Count up to" placeholder="10000" value={most} onChange={(most) => change({ most })} />
    </QuestionForm>
  );
}
