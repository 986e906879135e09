import { useEffect, useState } from "react";
import { get } from "./client";
import { follow } from "./follow";
import { queryClient } from "./queries";
import type { Status } from "./types.gen";

export interface LiveStatus {
  /** The last status heard, which outlives a lost connection. */
  status?: Status;
  lost: boolean;
}

async function refresh() {
  // Invalidation joins a first fetch that is under way, whose answer may predate this revision.
  await queryClient.refetchQueries({ fetchStatus: "fetching" }, { cancelRefetch: false });
  await queryClient.invalidateQueries();
}

/** Keeps the status, and every view on screen, current. Use it once, at the top. */
export function useLiveStatus(): LiveStatus {
  const [live, setLive] = useState<LiveStatus>({ lost: false });
  useEffect(() => {
    const stop = new AbortController();
    void follow(
      {
        poll: (after) => get<Status>(["status"], { after }),
        onStatus: (status) => setLive({ status, lost: false }),
        onLost: () => setLive((last) => ({ ...last, lost: true })),
        refresh,
      },
      stop.signal,
    );
    return () => stop.abort();
  }, []);
  return live;
}
