import type { PodOutcome } from "../../api/types.gen";
import { Emphasised } from "../../ui/Emphasised";
import { listSome } from "../../ui/format";
import { useShortName } from "../../ui/NodeName";
import styles from "./Answer.module.css";
import { groupOutcomes, type OutcomeGroup } from "./outcomeGroups";
import { PagedList } from "./PagedList";
import { PodsCell } from "./PodsCell";

interface Props {
  title: string;
  about?: string;
  outcomes: PodOutcome[];
  omitted?: number;
}

interface Columns {
  from: boolean;
  to: boolean;
  why: boolean;
}

/** A table of what becomes of some pods: where each is, where it goes and why. Empty columns are left out. */
export function PodOutcomes({ outcomes, ...listing }: Props) {
  const columns = {
    from: outcomes.some(({ from }) => from),
    to: outcomes.some(({ from, to }) => to && to !== from),
    why: outcomes.some(({ why }) => why),
  };
  const head = (
    <>
      <th className={styles.pod}>Pod</th>
      {columns.from && <th className={styles.node}>Now on</th>}
      {columns.to && <th className={styles.node}>Goes to</th>}
      {columns.why && <th>Why</th>}
    </>
  );
  return (
    <PagedList {...listing} head={head} rows={groupOutcomes(outcomes)}>
      {(group) => <GroupRow key={group[0].pod} group={group} columns={columns} />}
    </PagedList>
  );
}

function GroupRow({ group, columns }: { group: OutcomeGroup; columns: Columns }) {
  const [first] = group;
  const short = useShortName();
  const from = [...new Set(group.map((outcome) => short(outcome.from)))];
  return (
    <tr>
      <PodsCell group={group} />
      {columns.from && <td>{listSome(from, from.length)}</td>}
      {columns.to && <td>{short(first.to) || "no node"}</td>}
      {columns.why && (
        <td>
          <Emphasised text={first.why} />
        </td>
      )}
    </tr>
  );
}
