import { Select } from "../../ui/Field";
import { useWhatIfForm } from "../useWhatIfForm";

/** The field that has a shrink or a consolidation leave room for the loss of a node or a zone. */
export function SurviveField({ title }: { title?: string }) {
  const [{ survive = "" }, change] = useWhatIfForm();
  return (
    <Select
      caption="Leave room for"
      title={title}
      options={[
        ["", "no loss"],
        ["node", "the loss of a node"],
        ["zone", "the loss of a zone"],
      ]}
      value={survive}
      onChange={(survive) => change({ survive })}
    />
  );
}
