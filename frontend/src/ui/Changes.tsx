import type { Change } from "../api/types.gen";
import styles from "./Changes.module.css";
import { Diff } from "./Diff";
import { count } from "./format";
import { Muted } from "./Layout";
import { Note } from "./Section";

const most = 200;

/** Objects with their diffs. Those that are whole objects, coming or going, start folded if there are many. */
export function Changes({ changes }: { changes: Change[] }) {
  return (
    <>
      {changes.slice(0, most).map(({ verb, kind, namespace, name, note, diff }, position) => (
        <details
          key={position}
          className={styles.change}
          open={changes.length <= 2 || !/^(created|deleted)$/.test(verb)}
        >
          <summary>
            <strong>
              {kind} {namespace && `${namespace}/`}
              {name}
            </strong>{" "}
            <Muted>{[verb, note].filter(Boolean).join(": ")}</Muted>
          </summary>
          {diff && <Diff text={diff} />}
        </details>
      ))}
      {changes.length > most && <Note>And {count(changes.length - most, "more object")}.</Note>}
    </>
  );
}
