import { type FormEvent, useState } from "react";
import type { PoolEntry } from "../api/types.gen";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { FieldRow, Input, Labelled } from "../ui/Form";
import { Card, Row, Spacer } from "../ui/Layout";
import { Note } from "../ui/Section";
import { Segmented } from "../ui/Segmented";
import { useFields } from "../ui/useFields";
import styles from "./Pools.module.css";
import { entryOf, fieldsOf, mistakeIn } from "./poolEntry";

/** A pool whose form is open. A new one has no name. */
export interface EditedPool {
  entry: Partial<PoolEntry>;
  /** Whether the pool has a node to copy, so that new nodes need no description. */
  hasNodes: boolean;
}

interface Props extends EditedPool {
  busy: boolean;
  onSave(entry: PoolEntry): void;
  onCancel(): void;
}

/** The form for a pool's limits, and for the nodes of a pool that is scaled to zero. */
export function PoolForm({ entry, hasNodes, busy, onSave, onCancel }: Props) {
  const [fields, field] = useFields(fieldsOf(entry));
  const [mistake, setMistake] = useState<string>();
  const title = entry.name ? `Pool ${entry.name}` : "A pool that is scaled to zero";
  function submit(event: FormEvent) {
    event.preventDefault();
    const found = mistakeIn(fields);
    setMistake(found);
    if (!found) onSave(entryOf(fields));
  }
  return (
    <Card label={title}>
      <form className={styles.form} onSubmit={submit}>
        <strong>{title}</strong>
        <FieldRow>
          {!entry.name && (
            <Labelled label="Name">
              <Input required autoFocus {...field("name")} />
            </Labelled>
          )}
          <Labelled label="Fewest nodes">
            <Input type="number" min={0} placeholder="0" autoFocus={Boolean(entry.name)} {...field("min")} />
          </Labelled>
          <Labelled label="Most nodes">
            <Input type="number" min={0} required {...field("max")} />
          </Labelled>
        </FieldRow>
        {!hasNodes && (
          <>
            <FieldRow>
              <Labelled label="Instance type">
                <Input placeholder="such as g5.xlarge" {...field("instanceType")} />
              </Labelled>
              <Labelled label="Resources, if the type's size is not known">
                <Input placeholder="such as cpu=8, memory=32Gi" {...field("resources")} />
              </Labelled>
              <Labelled label="Zones">
                <Input placeholder="such as zone-a, zone-b" {...field("zones")} />
              </Labelled>
            </FieldRow>
            <FieldRow>
              <Labelled label="Labels">
                <Input placeholder="such as disk=ssd" {...field("labels")} />
              </Labelled>
              <Labelled label="Taints">
                <Input placeholder="such as team=data:NoSchedule" {...field("taints")} />
              </Labelled>
            </FieldRow>
          </>
        )}
        {mistake && <Callout tone="bad">{mistake}</Callout>}
        <Row>
          {hasNodes ? (
            <Note>The pool then grows by copies of its nodes, in a model of Cluster Autoscaler.</Note>
          ) : (
            <Segmented
              label="Capacity type"
              options={[
                ["on-demand", "On-demand"],
                ["spot", "Spot"],
              ]}
              {...field("capacityType")}
            />
          )}
          <Spacer />
          <Button onClick={onCancel}>Cancel</Button>
          <Button look="primary" type="submit" busy={busy}>
            Save
          </Button>
        </Row>
      </form>
    </Card>
  );
}
