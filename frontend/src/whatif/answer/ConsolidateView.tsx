import type { ConsolidateResult, Consolidation, PoolEdit } from "../../api/types.gen";
import { capitalise, formatNumber, listSome } from "../../ui/format";
import { useShortName } from "../../ui/NodeName";
import { Note, Section } from "../../ui/Section";
import { numericCell } from "../../ui/Table";
import { Tiles } from "../../ui/Tiles";
import { ConsolidationBlockers } from "./ConsolidationBlockers";
import { Disagreements } from "./Disagreements";
import { PagedList } from "./PagedList";
import type { ResultProps } from "./resultProps";
import { UnhelpedPods } from "./UnhelpedPods";
import { launchText, savingText } from "./wording";

const head = (
  <>
    <th className={numericCell}>Round</th>
    <th data-gap>Remove</th>
    <th>Launch</th>
    <th className={numericCell}>Saves</th>
    <th className={numericCell}>Pods moved</th>
    <th data-gap>Reason</th>
  </>
);

/** Shows what an edit of NodePools changes, the actions round by round, and why the other nodes stay. */
export function ConsolidateView({ result, omitted, stale }: ResultProps<ConsolidateResult> & { stale: boolean }) {
  const { edit, actions, disagreements } = result;
  return (
    <>
      {edit && <EditComparison edit={edit} />}
      <PagedList title="Actions" head={head} rows={actions} omitted={omitted.actions}>
        {(action) => <ActionRow key={action.round} action={action} />}
      </PagedList>
      <Disagreements sentences={disagreements} omitted={omitted.disagreements} />
      <ConsolidationBlockers result={result} omitted={omitted} stale={stale} />
    </>
  );
}

function EditComparison({ edit: { before, after, stranded } }: { edit: PoolEdit }) {
  const tiles = [
    { title: "With the present NodePools", value: before.amount },
    { title: "With the edit", value: after.amount },
    { title: "Pods that the edit strands", value: formatNumber(stranded.length), alarming: stranded.length > 0 },
  ];
  return (
    <>
      <Section title="The cluster, once it is consolidated">
        <Tiles tiles={tiles} />
      </Section>
      <UnhelpedPods
        title="Stranded by the edit"
        about="They get no node once all nodes of their pool have been replaced."
        pods={stranded}
      />
    </>
  );
}

function ActionRow({ action: { round, by, reason, remove, launch, cost, moves, effects } }: { action: Consolidation }) {
  const short = useShortName();
  return (
    <tr>
      <th scope="row" className={numericCell}>
        {round}
      </th>
      <td data-gap title={remove.join("\n")}>
        {listSome(remove.map(short), remove.length)}
      </td>
      <td>
        {launch.map(launchText).map((text) => (
          <div key={text}>{text}</div>
        ))}
      </td>
      <td className={numericCell} title={`${cost.message} ${cost.source}`}>
        {savingText(cost)}
      </td>
      <td className={numericCell}>{formatNumber(moves)}</td>
      <td data-gap>
        {capitalise(reason)}
        {by !== "karpenter" && ", by a model of Cluster Autoscaler"}
        {effects.length > 0 && <Note>{effects.join(" ")}</Note>}
      </td>
    </tr>
  );
}
