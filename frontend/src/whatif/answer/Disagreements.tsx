import { WithShortNames } from "../../ui/NodeName";
import { PagedList } from "./PagedList";

/** Lists where the scheduler does not do what an autoscaler has planned. An empty list shows nothing. */
export function Disagreements({ sentences, omitted }: { sentences: string[]; omitted?: number }) {
  return (
    <PagedList title="The scheduler disagrees" head={["What happens"]} rows={sentences} omitted={omitted}>
      {(sentence) => (
        <tr key={sentence}>
          <td>
            <WithShortNames text={sentence} />
          </td>
        </tr>
      )}
    </PagedList>
  );
}
