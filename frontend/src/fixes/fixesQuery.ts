import { get } from "../api/client";
import type { FixesResult } from "../api/types.gen";

/** How long a changed cluster must hold still before its fixes are tested again. */
export const quietMs = 600;

/** How long fixes stay in the cache once nothing shows them. */
export const keptMs = 60_000;

/** The outcome of one search for a pod's fixes. */
export interface FixSearch {
  /** The session's revision when the search began. A failure has one too, or it would be asked about without end. */
  revision?: number;
  result?: FixesResult;
  error?: string;
}

/** The first part of the key of the decision panel's searches. */
export const panelKey = "fixes";

/** Returns the key under which the list of Pending pods keeps a pod's search. */
export const listKey = (uid: string) => ["listedFixes", uid];

/** Asks an API route for fixes. It never rejects. */
export function searchForFixes(
  route: string[],
  revision?: number,
  signal?: AbortSignal,
  noAutoscale = false,
): Promise<FixSearch> {
  return get<FixesResult>(route, { noAutoscale: noAutoscale ? "true" : undefined }, signal).then(
    (result) => ({ revision, result }),
    (error: Error) => ({ revision, error: error.message }),
  );
}
