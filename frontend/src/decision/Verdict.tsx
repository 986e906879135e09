import type { Attempt } from "../api/explain.gen";
import { emphasise } from "./emphasis";

export function Verdict({ text, attempt }: { text: string; attempt?: Attempt }) {
  // A node named like a common word, such as "a", would be marked all over the sentence.
  const nodes = (attempt?.nodes ?? []).map((node) => node.name).filter((name) => name.length > 3);
  return (
    <p className="verdict">
      {emphasise(text, [...nodes, ...(attempt?.scoring.decidedBy ?? [])]).map((run) =>
        run.strong ? <strong key={run.at}>{run.text}</strong> : run.text,
      )}
    </p>
  );
}
