import styles from "./Diff.module.css";

/** The hunks of a unified diff. */
export function Diff({ text }: { text: string }) {
  return (
    <pre className={styles.diff}>
      {[...text.matchAll(/^.+$/gm)].map(({ 0: line, index }) =>
        line.startsWith("@@") ? (
          index > 0 && <hr key={index} />
        ) : (
          <span key={index} data-sign={line.charAt(0)}>
            {line.charAt(0)} {line.slice(1)}
          </span>
        ),
      )}
    </pre>
  );
}
