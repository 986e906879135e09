import type { Status } from "./types.gen";

export interface Follower {
  /** Long-polls for a status newer than the given revision. */
  poll(after: number | undefined): Promise<Status>;
  onStatus(status: Status): void;
  onLost(): void;
  /** Refetches the views. The next poll waits for it, so a slow machine is never asked faster than it answers. */
  refresh(): Promise<void>;
}

const throttleMs = 250;
const retryMs = 1000;

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Follows the session until the signal aborts. */
export async function follow(follower: Follower, signal: AbortSignal): Promise<void> {
  let revision: number | undefined;
  while (!signal.aborted) {
    const status = await follower.poll(revision).catch(() => undefined);
    if (signal.aborted) return;
    if (!status) {
      follower.onLost();
      revision = undefined;
      await pause(retryMs);
      continue;
    }
    follower.onStatus(status);
    if (status.revision !== revision) await follower.refresh();
    revision = status.revision;
    await pause(throttleMs);
  }
}
