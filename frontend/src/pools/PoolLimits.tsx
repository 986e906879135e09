import type { PoolUse } from "../api/types.gen";
import { Muted } from "../ui/Layout";
import styles from "./Pools.module.css";
import { limitText, noLimitText } from "./wording";

/** Shows how much of each of its limits a pool uses. A limit that is reached stands out. */
export function PoolLimits({ use }: { use: PoolUse }) {
  if (use.limits.length === 0) return <Muted>{noLimitText(use)}</Muted>;
  return (
    <>
      {use.limits.map((limit) => (
        <div key={limit.resource} className={styles.limit} data-reached={limit.percent >= 100 || undefined}>
          {limitText(limit)}
        </div>
      ))}
      {use.min > 0 && <Muted>at least {use.min}</Muted>}
    </>
  );
}
