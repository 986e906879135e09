import { useState } from "react";
import { post, postJson } from "../api/client";
import { usePoolFile, usePools } from "../api/queries";
import type { PoolEntry, PoolFile, PoolUse } from "../api/types.gen";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { formatNumber } from "../ui/format";
import { Muted, Row } from "../ui/Layout";
import { Note } from "../ui/Section";
import { numericCell, Table } from "../ui/Table";
import { ErrorResult } from "../yaml/ApplyResult";
import { bytesOf, FileButton } from "./FileButton";
import { type EditedPool, PoolForm } from "./PoolForm";
import { PoolLimits } from "./PoolLimits";
import styles from "./Pools.module.css";
import { useSetupChange } from "./useSetupChange";
import { autoscalerNames, takesLimits } from "./wording";

const head = (
  <>
    <th>Pool</th>
    <th className={numericCell}>Nodes</th>
    <th data-gap>Autoscaler</th>
    <th>Use of limits</th>
    <th>Limits</th>
  </>
);

/** The tab that lists the pools, and takes the limits of those that are not Karpenter's. */
export function PoolsTab() {
  const { data: uses, error } = usePools();
  const { data: file, error: fileError } = usePoolFile();
  const [edited, setEdited] = useState<EditedPool>();
  const change = useSetupChange();
  const failure = error ?? fileError;
  if (!uses || !file) return failure && <Callout tone="bad">{failure.message}</Callout>;

  const without = (name?: string) => file.pools.filter((entry) => entry.name !== name);
  const send = (request: () => Promise<unknown>) => change.mutate(request, { onSuccess: () => setEdited(undefined) });
  const save = (pools: PoolEntry[]) => send(() => postJson(["pools", "file"], { pools } satisfies PoolFile));
  const load = (chosen: File) =>
    send(async () => post(["pools", "file"], await bytesOf(chosen), { name: chosen.name }));
  function edit(pool?: EditedPool) {
    change.reset();
    setEdited(pool);
  }
  function actions(use: PoolUse) {
    const entry = file?.pools.find(({ name }) => name === use.pool);
    if (!entry && !takesLimits(use)) return use.pool && <Muted>From its NodePool</Muted>;
    const open = () => edit({ entry: entry ?? { name: use.pool }, hasNodes: use.nodes > 0 });
    return (
      <Row>
        <Button look="link" aria-label={`${entry ? "Edit" : "Give limits to"} ${use.pool}`} onClick={open}>
          {entry ? "Edit" : "Give limits"}
        </Button>
        {entry && (
          <Button look="link" aria-label={`Forget ${use.pool}`} onClick={() => save(without(use.pool))}>
            Forget
          </Button>
        )}
      </Row>
    );
  }
  return (
    <>
      <Note>
        An import cannot read the limits of a node group, or see a group that is scaled to zero. What you give here is
        kept in the session, and changes no cluster.
      </Note>
      {edited ? (
        <PoolForm
          key={edited.entry.name}
          {...edited}
          busy={change.isPending}
          onSave={(entry) => save([...without(edited.entry.name), entry])}
          onCancel={() => edit()}
        />
      ) : (
        <Row>
          <Button onClick={() => edit({ entry: {}, hasNodes: false })}>Declare a pool that is scaled to zero…</Button>
          <FileButton label="Pool file" busy={change.isPending} onFile={load}>
            {file.pools.length > 0 ? "Replace all with a pool file…" : "Load a pool file…"}
          </FileButton>
          {file.pools.length > 1 && (
            <Button onClick={() => send(() => post(["pools", "file", "clear"], ""))}>Forget all</Button>
          )}
        </Row>
      )}
      {change.error && <ErrorResult title="Nothing was changed" error={change.error} boxed />}
      {uses.length > 0 && (
        <div className={styles.listing}>
          <Table label="Pools and their limits" head={head}>
            {uses.map((use) => (
              <tr key={use.pool}>
                <th scope="row">{use.pool || "In no pool"}</th>
                <td className={numericCell}>{formatNumber(use.nodes)}</td>
                <td data-gap>{autoscalerNames[use.autoscaler]}</td>
                <td>
                  <PoolLimits use={use} />
                </td>
                <td>{actions(use)}</td>
              </tr>
            ))}
          </Table>
        </div>
      )}
    </>
  );
}
