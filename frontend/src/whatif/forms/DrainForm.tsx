import { ServerOff } from "lucide-react";
import { useState } from "react";
import { useLastQuestion } from "../../api/queries";
import type { QuestionStatus } from "../../api/types.gen";
import { Placeholder } from "../../ui/Placeholder";
import { Segmented } from "../../ui/Segmented";
import { CriticalPlaces } from "../answer/SweepView";
import { useWhatIfForm } from "../useWhatIfForm";
import { LabelPicker, NodesPicker } from "./NodePickers";
import { QuestionForm, type QuestionProps } from "./QuestionForm";
import { drainQuestion } from "./toQuestion";

/**
 * Returns the last sweep while a drain is shown. Following one of a sweep's rows replaces its answer, which may have
 * taken long, so its table stays for the next row.
 */
function useLastSweep(): QuestionStatus | undefined {
  const status = useLastQuestion().data;
  const topic = status?.question.topic;
  const [sweep, setSweep] = useState<QuestionStatus>();
  if (topic === "sweep" && status !== sweep) setSweep(status);
  if (topic === "drain" && status?.stale && sweep) setSweep(undefined);
  return topic === "drain" ? sweep : undefined;
}

/** The form that asks what draining or losing nodes would do: the chosen ones, or each in turn. */
export function DrainForm({ answer }: QuestionProps) {
  const [form, change] = useWhatIfForm();
  const { lose, gone, scope } = form;
  const lossEvent = gone ? "gone" : "lose";
  const lastSweep = useLastSweep();
  const sweep = lastSweep?.answer?.sweep;

  const introduction = (
    <Placeholder icon={<ServerOff />} title={lose ? "What if nodes fail?" : "What if nodes are drained?"}>
      {scope === "sweep"
        ? "Every node, zone and pool is tried by itself, to find those that the cluster cannot do without."
        : "Choose nodes to see which workloads go down and why, and where each pod goes."}{" "}
      {lose ? "No PodDisruptionBudget can stop a failure." : "A PodDisruptionBudget can block an eviction."}
    </Placeholder>
  );
  return (
    <>
      <QuestionForm answer={answer} question={drainQuestion(form)} grows introduction={introduction}>
        <Segmented
          label="What happens"
          options={[
            ["drain", "Drain", "Evict the pods, as far as their budgets allow"],
            ["lose", "Lose", "The nodes fail, and keep their pods Terminating until someone deletes the nodes"],
            ["gone", "Lose for good", "The machines are terminated and their nodes deleted, as spot instances are"],
          ]}
          value={lose ? lossEvent : "drain"}
          onChange={(event) => change({ lose: event !== "drain", gone: event === "gone" })}
        />
        <Segmented
          label="Which nodes"
          options={[
            ["nodes", "Nodes"],
            ["label", "A pool or zone"],
            ["sweep", "Each in turn", "A sweep of every single node, zone and pool"],
          ]}
          value={scope}
          onChange={(scope) => change({ scope })}
        />
        {scope === "nodes" && <NodesPicker chosen={form.nodes} onChange={(nodes) => change({ nodes })} />}
        {scope === "label" && (
          <LabelPicker
            caption="Label"
            none="choose"
            selector={form.selector}
            onChange={(selector) => change({ selector })}
          />
        )}
        {scope === "sweep" && (
          <LabelPicker caption="Among" none="all nodes" selector={form.among} onChange={(among) => change({ among })} />
        )}
      </QuestionForm>
      {lastSweep && sweep && (
        <CriticalPlaces
          title="From the last sweep"
          result={sweep.grown?.sweep ?? sweep}
          question={lastSweep.question}
          omitted={sweep.grown ? undefined : lastSweep.omitted}
        />
      )}
    </>
  );
}
