import { type FormEvent, useState } from "react";
import { post } from "../api/client";
import { usePrices } from "../api/queries";
import type { NodePrice, PricesInUse } from "../api/types.gen";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { Input, Labelled } from "../ui/Form";
import { formatCount, formatNumber } from "../ui/format";
import { Note, Section } from "../ui/Section";
import { numericCell, Table } from "../ui/Table";
import { useFields } from "../ui/useFields";
import { ErrorResult } from "../yaml/ApplyResult";
import { bytesOf, FileButton } from "./FileButton";
import styles from "./Pools.module.css";
import { useSetupChange } from "./useSetupChange";

/** The tab that loads or clears the user's price file, and lists the price of each type of node. */
export function PricesTab() {
  const { data: prices, error } = usePrices();
  const [{ currency, date }, field] = useFields({ currency: "", date: "" });
  const [chosen, setChosen] = useState<File>();
  const change = useSetupChange<PricesInUse | null>();
  if (!prices) return error && <Callout tone="bad">{error.message}</Callout>;

  function load(file: File) {
    setChosen(file);
    const changed = new Date(file.lastModified).toISOString();
    const params = { name: file.name, changed, currency: currency.trim(), date: date.trim() };
    change.mutate(async () => post(["prices"], await bytesOf(file), params));
  }
  function loadAgain(event: FormEvent) {
    event.preventDefault();
    if (chosen) load(chosen);
  }
  const clear = (
    <Button look="link" onClick={() => change.mutate(() => post(["prices", "clear"], ""))}>
      Clear
    </Button>
  );
  return (
    <>
      <Note>
        A price file is a CSV file for any cloud. It needs a column for the instance type, and one for what you pay for
        one node for one hour. It may also have spot prices, vCPUs and memory.
      </Note>
      <form className={styles.priceFields} onSubmit={loadAgain}>
        <Labelled label="Currency (optional)">
          <Input placeholder="such as EUR" {...field("currency")} />
        </Labelled>
        <Labelled label="Date (optional)">
          <Input placeholder="YYYY-MM-DD" {...field("date")} />
        </Labelled>
        <FileButton label="Price file" busy={change.isPending} onFile={load}>
          Load a price file…
        </FileButton>
        {chosen && <Button type="submit">Load {chosen.name} again</Button>}
      </form>
      {change.error && <ErrorResult title="The prices were not changed" error={change.error} boxed />}
      {prices.file && (
        <Callout tone="accent" action={clear}>
          {prices.file} has {formatCount(prices.types, "instance type")}, in {prices.currency}.{" "}
          {change.data?.notes?.join(" ")}
        </Callout>
      )}
      {prices.nodes.length > 0 && (
        <Section title="The cluster's nodes">
          <NodePrices prices={prices.nodes} />
          <Note>{prices.source}</Note>
        </Section>
      )}
    </>
  );
}

const head = (
  <>
    <th>Instance type</th>
    <th>Capacity</th>
    <th className={numericCell}>Nodes</th>
    <th className={numericCell}>Price of one</th>
    <th data-gap>From</th>
  </>
);

function NodePrices({ prices }: { prices: NodePrice[] }) {
  return (
    <div className={styles.listing}>
      <Table label="Prices" head={head}>
        {prices.map(({ instanceType, capacityType, nodes, amount, from }) => (
          <tr key={`${instanceType} ${capacityType} ${amount} ${from}`}>
            <th scope="row">{instanceType || "No label"}</th>
            <td>{capacityType}</td>
            <td className={numericCell}>{formatNumber(nodes)}</td>
            <td className={numericCell}>{amount}</td>
            <td data-gap>{from}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
