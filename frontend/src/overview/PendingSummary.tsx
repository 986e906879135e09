import { podKey } from "../api/names";
import { usePending } from "../api/queries";
import { headlineOf, useGroupFixes } from "../pending/useGroupFixes";
import { useDispatch } from "../state/AppStateProvider";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { formatCount, formatNumber } from "../ui/format";
import { Muted } from "../ui/Layout";
import { WithShortNames } from "../ui/NodeName";
import { Section } from "../ui/Section";
import styles from "./Overview.module.css";

const mostRows = 4;

/** The first groups of Pending pods and of pods that were never created, each with its reason. */
export function PendingSummary({ pods }: { pods: number }) {
  const dispatch = useDispatch();
  const { data, error } = usePending(0, mostRows);
  const { searches } = useGroupFixes(data?.groups.slice(0, mostRows));
  if (!data) return <Section title="Pending">{error && <Callout tone="bad">{error.message}</Callout>}</Section>;

  const groups = data.groups
    .slice(0, mostRows)
    .map((group, i) => ({ ...group, headline: headlineOf(group, searches[i]) }));
  const uncreated = data.workloads.slice(0, mostRows - groups.length);
  const counts = [
    pods > 0 && `${formatCount(pods, "Pending pod")}`,
    data.workloadCount > 0 && `${formatCount(data.workloadCount, "workload")} with pods never created`,
  ].filter(Boolean);
  const all = counts.length > 0 && (
    <Button look="link" onClick={() => dispatch({ type: "showPage", page: "pending" })}>
      See all: {counts.join(", ")}
    </Button>
  );
  return (
    <Section title="Pending" aside={all}>
      <ul className={styles.list}>
        {groups.map(({ uid, count, headline, pods: [first] }) => (
          <li key={uid} className={styles.pending}>
            <div>
              {first && (
                <Button
                  look="link"
                  onClick={() => dispatch({ type: "selectPod", pod: podKey(first), tab: "Decision" })}
                >
                  {first.workload || first.name}
                </Button>
              )}{" "}
              <Muted>{first?.namespace}</Muted>
            </div>
            <Badge tone="bad">{formatCount(count, "pod")}</Badge>
            <p title={headline}>
              <WithShortNames text={headline} />
            </p>
          </li>
        ))}
        {uncreated.map(({ kind, name, namespace, missing, verdict }) => (
          <li key={`${namespace}/${kind}/${name}`} className={styles.pending}>
            <div>
              {kind} {name} <Muted>{namespace}</Muted>
            </div>
            <Badge tone="warn">{formatNumber(missing)} never created</Badge>
            <p title={verdict}>
              <WithShortNames text={verdict} />
            </p>
          </li>
        ))}
        {groups.length + uncreated.length === 0 && <li className={styles.empty}>Nothing is Pending.</li>}
      </ul>
    </Section>
  );
}
