import type { Status } from "../api/explain.gen";
import { Badge, type Tone } from "../ui/Badge";

const looks: Record<Status, [Tone, string]> = {
  scheduled: ["good", "Scheduled"],
  pending: ["bad", "Pending"],
  gated: ["warn", "Gated"],
  noScheduler: ["warn", "No scheduler"],
  terminating: ["warn", "Terminating"],
  finished: ["plain", "Finished"],
  gone: ["plain", "Deleted"],
};

export function StatusBadge({ status }: { status: Status }) {
  const [tone, label] = looks[status];
  return <Badge tone={tone}>{label}</Badge>;
}
