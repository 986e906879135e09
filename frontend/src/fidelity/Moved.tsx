import type { Change } from "../api/types.gen";
import { useDispatch } from "../shell/workspace";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Card, Muted } from "../ui/Layout";
import { Note, Section } from "../ui/Section";
import { Table } from "../ui/Table";

/** What going live changed: the first few of a total. */
export function Moved({ moved, total }: { moved: Change[]; total: number }) {
  return (
    <Section title="Moved on going live">
      <Card>
        {total === 0 ? (
          <p>Nothing moved: the cluster stayed at rest.</p>
        ) : (
          <Table label="Moved" head={["Object", "What happened"]}>
            {moved.map((change) => (
              <Line key={`${change.verb} ${change.kind} ${change.namespace}/${change.name}`} change={change} />
            ))}
          </Table>
        )}
        {total > moved.length && <Note>And {count(total - moved.length, "more change")}.</Note>}
      </Card>
    </Section>
  );
}

function Line({ change: { verb, kind, namespace, name, note } }: { change: Change }) {
  const dispatch = useDispatch();
  return (
    <tr>
      <th scope="row">
        {kind === "Pod" ? (
          <Button look="link" onClick={() => dispatch({ type: "select", pod: `${namespace}/${name}` })}>
            {name}
          </Button>
        ) : (
          `${kind} ${name}`
        )}{" "}
        <Muted>{namespace}</Muted>
      </th>
      <td>{[verb, note].filter(Boolean).join(": ")}</td>
    </tr>
  );
}
