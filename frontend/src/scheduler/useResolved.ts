import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { postJson } from "../api/client";
import type { Resolved, Settings } from "../api/types.gen";

/** A real scheduler is started to answer, so each question is asked only once. */
export const resolving = (settings: Settings | undefined) => ({
  queryKey: ["resolved", settings],
  queryFn: () => postJson<Resolved>(["settings", "resolve"], settings),
  gcTime: 120_000,
});

/** What the scheduler makes of the settings. The last answer stays while the next is on its way. */
export function useResolved(settings: Settings | undefined) {
  return useQuery({ ...resolving(settings), enabled: settings !== undefined, placeholderData: keepPreviousData });
}
