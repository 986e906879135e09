import { ServerOff } from "lucide-react";
import { useState } from "react";
import { useInquiry } from "../../api/queries";
import type { Inquiry } from "../../api/types.gen";
import { Placeholder } from "../../ui/Placeholder";
import { Segmented } from "../../ui/Segmented";
import { Risks } from "../answer/Risks";
import { drainQuestion } from "../form";
import { useForm } from "../useForm";
import { Asker } from "./Asker";
import { LabelPicker, NodesPicker } from "./Pickers";

export function AskDrain() {
  const [form, change] = useForm();
  const { lose, scope } = form;
  const inquiry = useInquiry().data;
  // Following a row replaces the sweep's answer, which may have taken long, so its table stays for the next row.
  const [sweep, setSweep] = useState<Inquiry>();
  if (inquiry?.question.topic === "sweep" && inquiry !== sweep) setSweep(inquiry);
  if (inquiry?.question.topic === "drain" && inquiry.stale && sweep) setSweep(undefined);
  const earlier = inquiry?.question.topic === "drain" && sweep?.answer?.sweep;

  const primer = (
    <Placeholder icon={<ServerOff />} title={lose ? "What if nodes fail?" : "What if nodes are drained?"}>
      {scope === "sweep"
        ? "Every node and every zone is tried by itself, to find those that the cluster cannot do without."
        : "Choose nodes to see where each pod goes, which are stranded and why, and who is preempted."}{" "}
      {lose ? "No PodDisruptionBudget can stop a failure." : "A PodDisruptionBudget can block an eviction."}
    </Placeholder>
  );
  return (
    <>
      <Asker tab="drain" question={drainQuestion(form)} primer={primer}>
        <Segmented
          label="What happens"
          options={[
            ["drain", "Drain", "Evict the pods, as far as their budgets allow"],
            ["lose", "Lose", "The nodes fail, which no budget can stop"],
          ]}
          value={lose ? "lose" : "drain"}
          onChange={(verb) => change({ lose: verb === "lose" })}
        />
        <Segmented
          label="Which nodes"
          options={[
            ["nodes", "Nodes"],
            ["label", "A pool or zone"],
            ["sweep", "Each in turn", "A sweep of every single node and zone"],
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
      </Asker>
      {earlier && (
        <Risks
          title="From the last sweep"
          swept={earlier}
          lose={sweep.question.lose}
          omitted={sweep.omitted.critical}
        />
      )}
    </>
  );
}
