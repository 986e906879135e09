export interface Run {
  /** Where the run begins in the text. */
  at: number;
  text: string;
  strong: boolean;
}

/** Splits text into runs, marking the whole words that are among the names. A name may hold dots and dashes. */
export function emphasise(text: string, names: Iterable<string>): Run[] {
  const wanted = new Set(names);
  const runs: Run[] = [];
  let at = 0;
  for (const word of text.matchAll(/[\w=/]+(?:[-.][\w=/]+)*/g)) {
    if (!wanted.has(word[0])) continue;
    runs.push({ at, text: text.slice(at, word.index), strong: false }, { at: word.index, text: word[0], strong: true });
    at = word.index + word[0].length;
  }
  return [...runs, { at, text: text.slice(at), strong: false }].filter((run) => run.text);
}
