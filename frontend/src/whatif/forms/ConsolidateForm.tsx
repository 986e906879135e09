import { PiggyBank } from "lucide-react";
import { get } from "../../api/client";
import { usePools } from "../../api/queries";
import type { FileText } from "../../api/types.gen";
import { useToastMutation } from "../../state/useToastMutation";
import { Select } from "../../ui/Field";
import { Placeholder } from "../../ui/Placeholder";
import { useWhatIfForm } from "../useWhatIfForm";
import { LabelPicker } from "./NodePickers";
import { QuestionForm, type QuestionProps } from "./QuestionForm";
import { SurviveField } from "./SurviveField";
import { consolidateQuestion } from "./toQuestion";

const introduction = (
  <Placeholder icon={<PiggyBank />} title="What would consolidation save?">
    Finds the nodes that the autoscalers would remove or replace, and says what keeps each of the others. Edit a
    NodePool to compare its cost with that of the present one.
  </Placeholder>
);

/** The choice of an empty editor. No NodePool has a name with a space. */
const ownYaml = "my own YAML";

/** The form that asks which nodes the autoscalers would remove or replace, perhaps with edited NodePools. */
export function ConsolidateForm({ answer }: QuestionProps) {
  const [form, change] = useWhatIfForm();
  const { editedPool } = form;
  const nodePools = usePools().data?.filter(({ autoscaler }) => autoscaler === "karpenter") ?? [];
  const edit = useToastMutation(async (name: string) => {
    if (name === "") return change({ editedPool: undefined });
    if (name === ownYaml) return change({ editedPool: { name, manifest: "" } });
    const { text } = await get<FileText>(["resources", "nodepools.karpenter.sh", "manifest"], { name });
    change({ editedPool: { name, manifest: text } });
  });
  const manifest = editedPool && {
    label: "Edited NodePools",
    value: editedPool.manifest,
    onChange: (manifest: string) => change({ editedPool: { ...editedPool, manifest } }),
  };
  return (
    <QuestionForm answer={answer} question={consolidateQuestion(form)} manifest={manifest} introduction={introduction}>
      <LabelPicker caption="Among" none="all nodes" selector={form.among} onChange={(among) => change({ among })} />
      <SurviveField title="For the pools that are not Karpenter's" />
      <Select
        caption="Edit a NodePool"
        title="Compares the edited NodePool with the present one"
        options={[["", "none"], ...nodePools.map(({ pool }) => pool), ownYaml]}
        value={editedPool?.name ?? ""}
        onChange={edit.mutate}
      />
    </QuestionForm>
  );
}
