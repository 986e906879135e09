import { useAct } from "../actions/useAct";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { CopyButton } from "../ui/CopyButton";
import { Row, Spacer } from "../ui/Layout";
import { Verbatim } from "../ui/Section";
import styles from "./Fault.module.css";
import { Reload } from "./Reload";

/** A plugin has panicked or hung. The fault's first line says how, and the rest is the stack. */
export function Fault({ fault }: { fault: string }) {
  const act = useAct();
  const [headline = "", ...rest] = fault.trim().split("\n");
  const stack = rest.join("\n").trim();
  return (
    <Callout tone="bad">
      <div className={styles.fault}>
        <strong>{headline}</strong>
        {stack && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
          <section className={styles.stack} aria-label="Stack" tabIndex={0}>
            <Verbatim>{stack}</Verbatim>
          </section>
        )}
        <Row>
          Once you have rebuilt the binary, reload it. The cluster is kept.
          <Spacer />
          <CopyButton text={fault}>Copy</CopyButton>
          <Reload />
          <Button onClick={() => act({ kind: "Resume" })}>Resume</Button>
        </Row>
      </div>
    </Callout>
  );
}
