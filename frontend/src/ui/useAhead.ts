import { useEffect, useState } from "react";

/** Shows a new value at once, until the settled one changes and takes its place. */
export function useAhead<T>(settled: T) {
  const [value, setValue] = useState(settled);
  useEffect(() => setValue(settled), [settled]);
  return [value, setValue] as const;
}
