import { Scaling } from "lucide-react";
import { useState } from "react";
import { useWorkloads } from "../../api/queries";
import type { Question, ScaleTarget } from "../../api/types.gen";
import { workloadKey } from "../../state/whatIfForm";
import { Button } from "../../ui/Button";
import { NumberField, SearchField, Select } from "../../ui/Field";
import { Placeholder } from "../../ui/Placeholder";
import { Segmented } from "../../ui/Segmented";
import { useDebounced } from "../../ui/useDebounced";
import { useWhatIfForm } from "../useWhatIfForm";
import { QuestionForm, type QuestionProps } from "./QuestionForm";

declare module "../../state/whatIfForm" {
  interface WhatIfForm {
    scaleSource?: "workloads" | "hpa";
    /** The replicas of the chosen workload, as they were typed. */
    replicas?: string;
  }
}

const introduction = (
  <Placeholder icon={<Scaling />} title="Is there room to scale?">
    Sets the replicas of workloads, or every HPA to its maximum. See which replicas get no node, which quota stops them,
    and who is preempted.
  </Placeholder>
);

/** The form that asks what becomes of the new pods when workloads are scaled. */
export function ScaleForm({ answer }: QuestionProps) {
  const [form, change] = useWhatIfForm();
  const { scaleSource = "workloads", replicas = "" } = form;
  const [search, setSearch] = useState("");
  const [earlier, setEarlier] = useState<ScaleTarget[]>([]);
  const listed = useWorkloads({ search: useDebounced(search.trim()) }).data;
  const tooMany = search !== "" || (listed !== undefined && listed.total > listed.rows.length);
  const names = listed?.rows.filter(({ scalable }) => scalable).map(workloadKey) ?? [];
  const workload = form.workload ?? names[0] ?? "";
  const isFilledIn = workload !== "" && replicas !== "";
  const scale = isFilledIn
    ? [...earlier.filter((target) => target.workload !== workload), { workload, replicas: Number(replicas) }]
    : earlier;

  function question(): Question | undefined {
    if (scaleSource === "hpa") return { topic: "scale", hpa: "max" };
    return scale.length > 0 ? { topic: "scale", scale } : undefined;
  }
  function addAnother() {
    setEarlier(scale);
    change({ replicas: "" });
  }
  function searchFor(text: string) {
    setSearch(text);
    change({ workload: undefined });
  }
  return (
    <QuestionForm answer={answer} question={question()} grows introduction={introduction}>
      <Segmented
        label="Scale"
        options={[
          ["workloads", "Workloads"],
          ["hpa", "Every HPA to its maximum"],
        ]}
        value={scaleSource}
        onChange={(scaleSource) => change({ scaleSource })}
      />
      {scaleSource === "workloads" && (
        <>
          {tooMany && <SearchField placeholder="Search workloads" value={search} onChange={searchFor} />}
          <Select
            caption="Workload"
            options={workload ? [...new Set([...names, workload])] : [["", "none found"]]}
            value={workload}
            onChange={(workload) => change({ workload })}
          />
          <NumberField caption="Replicas" value={replicas} onChange={(replicas) => change({ replicas })} />
          <Button type="button" disabled={!isFilledIn} onClick={addAnother}>
            Add another
          </Button>
          {earlier.map((target) => (
            <Button
              key={target.workload}
              type="button"
              title="Remove"
              onClick={() => setEarlier(earlier.filter((other) => other !== target))}
            >
              {target.workload}={target.replicas} ×
            </Button>
          ))}
        </>
      )}
    </QuestionForm>
  );
}
