import { RefreshCw } from "lucide-react";
import { NumberField } from "../../ui/Field";
import { Placeholder } from "../../ui/Placeholder";
import { useWhatIfForm } from "../useWhatIfForm";
import { LabelPicker } from "./NodePickers";
import { QuestionForm, type QuestionProps } from "./QuestionForm";
import { upgradeQuestion } from "./toQuestion";

const introduction = (
  <Placeholder icon={<RefreshCw />} title="Would an upgrade go through?">
    Replaces every node in turn by a new one like it. See each place where that sticks, its fixes, and the workloads
    that have downtime.
  </Placeholder>
);

/** The form that asks what replacing the nodes of the cluster, or of one pool, would do. */
export function UpgradeForm({ answer }: QuestionProps) {
  const [form, change] = useWhatIfForm();
  return (
    <QuestionForm answer={answer} question={upgradeQuestion(form)} grows introduction={introduction}>
      <LabelPicker caption="Among" none="all nodes" selector={form.among} onChange={(among) => change({ among })} />
      <NumberField
        caption="Surge"
        title="How many new nodes are added before as many old ones are drained"
        placeholder="1"
        value={form.surge ?? ""}
        onChange={(surge) => change({ surge })}
      />
      <NumberField
        caption="Max unavailable"
        title="How many more nodes are drained at the same time, and replaced only afterwards"
        placeholder={Number(form.surge || 1) === 0 ? "1" : "0"}
        value={form.maxUnavailable ?? ""}
        onChange={(maxUnavailable) => change({ maxUnavailable })}
      />
    </QuestionForm>
  );
}
