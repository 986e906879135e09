export const hueCount = 10;

export const hue = (index: number) => `var(--hue-${index % hueCount})`;

/** A palette index that depends on the name alone. */
export function hueIndexOf(name: string): number {
  let sum = 0;
  for (const char of name) sum = (sum * 31 + char.charCodeAt(0)) % 65_521;
  return sum % hueCount;
}
