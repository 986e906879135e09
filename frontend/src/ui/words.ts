/** A number with a regular noun, such as "1 node" or "5,000 nodes". */
export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

const seriesColours = 9;

/** A colour that depends on the name alone, so that it survives filtering and paging. */
export function colourOf(name: string): string {
  let hash = 0;
  for (const character of name) hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 1_000_003;
  return `var(--series-${hash % seriesColours})`;
}
