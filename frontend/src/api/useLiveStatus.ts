import { createContext, useContext, useEffect, useState } from "react";
import { get } from "./client";
import { follow } from "./follow";
import { live, queryClient } from "./queries";
import type { Status } from "./types.gen";

export interface LiveStatus {
  /** The last status heard, which outlives a lost connection. */
  status?: Status;
  lost: boolean;
}

export const StatusContext = createContext<LiveStatus>({ lost: false });

/** The session's status, which is undefined until the first answer. */
export const useStatus = () => useContext(StatusContext).status;

/** Whether the session is an import that has not gone live, in which nothing runs and nothing can change. */
export const useFrozen = () => useStatus()?.mode === "frozen";

async function refresh() {
  // Invalidation joins a first fetch that is under way, whose answer may predate this revision.
  await queryClient.refetchQueries({ queryKey: [live], fetchStatus: "fetching" }, { cancelRefetch: false });
  await queryClient.invalidateQueries({ queryKey: [live] });
}

/** Keeps the status, and every view on screen, current. Use it once, at the top. */
export function useLiveStatus(): LiveStatus {
  const [current, setCurrent] = useState<LiveStatus>({ lost: false });
  useEffect(() => {
    const stop = new AbortController();
    void follow(
      {
        poll: (after) => get<Status>(["status"], { after }),
        onStatus: (status) => setCurrent({ status, lost: false }),
        onLost: () => setCurrent((last) => ({ ...last, lost: true })),
        refresh,
      },
      stop.signal,
    );
    return () => stop.abort();
  }, []);
  return current;
}
