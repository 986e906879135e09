import { Minimize2 } from "lucide-react";
import { Placeholder } from "../../ui/Placeholder";
import { shrinkQuestion } from "../form";
import { useForm } from "../useForm";
import { Asker } from "./Asker";
import { LabelPicker } from "./Pickers";

const primer = (
  <Placeholder icon={<Minimize2 />} title="Which nodes can go?">
    Finds nodes that can be removed together with every pod still placed, and says why each of the others must stay.
  </Placeholder>
);

export function AskShrink() {
  const [form, change] = useForm();
  return (
    <Asker tab="shrink" question={shrinkQuestion(form)} primer={primer}>
      <LabelPicker caption="Among" none="all nodes" selector={form.among} onChange={(among) => change({ among })} />
    </Asker>
  );
}
