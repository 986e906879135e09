import type { Answer, AnswerSummary } from "../../api/types.gen";

/** Returns what every answer has, whatever its topic: the title, the headline, the notes and the step to apply. */
export function summaryOf(answer: Answer = {}): AnswerSummary | undefined {
  // Only the field of the question's topic is set.
  const results: Answer[keyof Answer][] = Object.values(answer);
  return results.find((result) => result !== undefined);
}

/** Returns the notes of an answer and of its result with new nodes, each once. Those of the leading result come first. */
export function notesOf({ notes, grown, cost }: AnswerSummary): string[] {
  const all = grown?.leads ? [...grown.notes, ...notes] : [...notes, ...(grown?.notes ?? [])];
  return [...new Set([...all, cost?.source ?? ""])].filter(Boolean);
}
