import { Disclosure } from "../../ui/Disclosure";
import { WithShortNames } from "../../ui/NodeName";
import styles from "./Answer.module.css";

/** A reason for each of some pools or nodes, folded under a title. */
export function FoldedReasons({ title, reasons }: { title: string; reasons: [name: string, why: string][] }) {
  return (
    <Disclosure title={title}>
      <dl className={styles.reasons}>
        {reasons.map(([name, why]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <WithShortNames text={why} />
            </dd>
          </div>
        ))}
      </dl>
    </Disclosure>
  );
}
