import { Minimize2 } from "lucide-react";
import { Placeholder } from "../../ui/Placeholder";
import { useWhatIfForm } from "../useWhatIfForm";
import { LabelPicker } from "./NodePickers";
import { QuestionForm, type QuestionProps } from "./QuestionForm";
import { SurviveField } from "./SurviveField";
import { shrinkQuestion } from "./toQuestion";

const introduction = (
  <Placeholder icon={<Minimize2 />} title="Which nodes can go?">
    Finds nodes that can be removed together with every pod still placed, and says why each of the others must stay.
  </Placeholder>
);

/** The form that asks which nodes can be removed together. */
export function ShrinkForm({ answer }: QuestionProps) {
  const [form, change] = useWhatIfForm();
  return (
    <QuestionForm answer={answer} question={shrinkQuestion(form)} introduction={introduction}>
      <LabelPicker caption="Among" none="all nodes" selector={form.among} onChange={(among) => change({ among })} />
      <SurviveField />
    </QuestionForm>
  );
}
