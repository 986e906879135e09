import type { PoolRefusal, UnhelpedPod } from "../../api/types.gen";
import { Emphasised } from "../../ui/Emphasised";
import styles from "./Answer.module.css";
import { FoldedReasons } from "./FoldedReasons";
import { groupOutcomes } from "./outcomeGroups";
import { PagedList } from "./PagedList";
import { PodsCell } from "./PodsCell";

const head = (
  <>
    <th className={styles.pod}>Pod</th>
    <th>Why</th>
  </>
);

interface Props {
  title?: string;
  about?: string;
  pods: UnhelpedPod[];
  omitted?: number;
}

/** A table of the pods for which no pool supplies a node. The reason of each pool is folded. */
export function UnhelpedPods({ title = "No pool helps", pods, ...listing }: Props) {
  return (
    <PagedList {...listing} title={title} head={head} rows={groupOutcomes(pods)}>
      {(group) => (
        <tr key={group[0].pod}>
          <PodsCell group={group} linksOnlyTried />
          <td>
            <Emphasised text={group[0].why} />
            <Refusals refusals={group.find(({ pools }) => pools.length > 0)?.pools ?? []} />
          </td>
        </tr>
      )}
    </PagedList>
  );
}

function Refusals({ refusals }: { refusals: PoolRefusal[] }) {
  // The pod's own reason is that of the first pool.
  if (refusals.length < 2) return null;
  return <FoldedReasons title="Pool by pool" reasons={refusals.map(({ pool, why }) => [pool, why])} />;
}
