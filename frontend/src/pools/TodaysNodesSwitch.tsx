import { Switch } from "../ui/Form";

/** The switch that leaves out what the cluster's autoscalers would do. */
export function TodaysNodesSwitch({ on = false, onChange }: { on?: boolean; onChange(on: boolean): void }) {
  return (
    <span title="Answers as if no pool could grow">
      <Switch on={on} onChange={onChange}>
        Only today's nodes
      </Switch>
    </span>
  );
}
