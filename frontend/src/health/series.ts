import type { Metric } from "../api/types.gen";
import { duration, number } from "../ui/format";

/** Adds up the series of one name that have the given labels. */
export function total(metrics: Metric[], name: string, labels: Record<string, string> = {}) {
  const wanted = Object.entries(labels);
  return metrics
    .filter((metric) => metric.name === name && wanted.every(([key, value]) => metric.labels[key] === value))
    .reduce((sum, { value, count }) => ({ name, value: sum.value + value, count: sum.count + count }), {
      name,
      value: 0,
      count: 0,
    });
}

/** A histogram reads as its mean, and anything else as its value. */
export function reading({ name, value, count }: Pick<Metric, "name" | "value" | "count">): string {
  if (count === 0) return number(value);
  return name.endsWith("_seconds") ? duration((1000 * value) / count) : number(value / count);
}

export const labelsOf = ({ labels }: Metric) =>
  Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(", ");
