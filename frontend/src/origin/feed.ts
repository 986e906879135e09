import type { Feed, FeedState } from "../api/types.gen";
import type { Label } from "../ui/Badge";
import { count, number } from "../ui/format";

export const isOver = ({ state }: Feed) => state === "ended" || state === "failed";

export function feedLabel({ replay, state, done, total }: Feed): Label {
  const noun = replay ? "Replay" : "Sync";
  const labels: Record<FeedState, Label> = {
    running: { text: replay ? "Replaying" : "Syncing", tone: "good" },
    paused: { text: "Replay paused", tone: "neutral" },
    reconnecting: { text: "Reconnecting", tone: "warn" },
    ended: { text: `${noun} ${replay && done >= total ? "finished" : "stopped"}`, tone: "neutral" },
    failed: { text: `${noun} failed`, tone: "bad" },
  };
  return labels[state];
}

export const feedCount = ({ replay, done, total }: Feed) =>
  replay ? `${number(done)} of ${count(total, "change")}` : count(done, "change");

/** The speeds to choose from, slowest first. The current one is among them even if the command line set it. */
export function speedOptions(current: number): [value: string, title: string][] {
  const timed = [...new Set([1, 10, 60, current || 1])].sort((a, b) => a - b);
  return [...timed, 0].map((speed) => [
    String(speed),
    speed === 0 ? "fastest" : speed === 1 ? "real time" : `${speed}×`,
  ]);
}
