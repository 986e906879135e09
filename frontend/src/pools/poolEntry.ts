// A pool of the pool file as the fields of a form, and back.

import { parseKeyValueEffect, splitList, validateLabels, validateTaints, validateZones } from "../actions/listFields";
import type { PoolEntry, PoolTaint } from "../api/types.gen";

/** The fields of a pool, as they were typed. */
export interface PoolFields {
  name: string;
  min: string;
  max: string;
  instanceType: string;
  capacityType: string;
  /** A list of NAME=AMOUNT. */
  resources: string;
  zones: string;
  labels: string;
  taints: string;
}

const writePairs = (pairs: Record<string, string> = {}) =>
  Object.entries(pairs)
    .map(([key, value]) => `${key}=${value}`)
    .join(", ");

function readPairs(text: string): Record<string, string> | undefined {
  const pairs = splitList(text)?.map(parseKeyValueEffect);
  return pairs && Object.fromEntries(pairs.map(({ key, value = "" }) => [key, value]));
}

const writeTaint = ({ key, value, effect }: PoolTaint) => `${key}${value ? `=${value}` : ""}:${effect}`;

function readTaint(text: string): PoolTaint {
  const { key, value, effect = "NoSchedule" } = parseKeyValueEffect(text);
  return { key, value, effect };
}

/** Returns the fields that show a pool, of which any part may be known. */
export const fieldsOf = (entry: Partial<PoolEntry>): PoolFields => ({
  name: entry.name ?? "",
  min: String(entry.min ?? ""),
  max: String(entry.max ?? ""),
  instanceType: entry.instanceType ?? "",
  capacityType: entry.spot ? "spot" : "on-demand",
  resources: writePairs(entry.resources),
  zones: entry.zones?.join(", ") ?? "",
  labels: writePairs(entry.labels),
  taints: entry.taints?.map(writeTaint).join(", ") ?? "",
});

/** Returns the pool that the fields describe. A taint with no effect gets NoSchedule. */
export const entryOf = (fields: PoolFields): PoolEntry => ({
  name: fields.name.trim(),
  min: Number(fields.min) || undefined,
  max: Number(fields.max),
  instanceType: fields.instanceType.trim() || undefined,
  spot: fields.capacityType === "spot" || undefined,
  resources: readPairs(fields.resources),
  zones: splitList(fields.zones),
  labels: readPairs(fields.labels),
  taints: splitList(fields.taints)?.map(readTaint),
});

function validateResources(text: string): string | undefined {
  if (!validateLabels(text)) return undefined;
  return "Write each resource once, in a list like this: cpu=8, memory=32Gi, nvidia.com/gpu=1";
}

/** Returns what would be misread in the fields, if anything. The backend judges the rest. */
export const mistakeIn = ({ resources, zones, labels, taints }: PoolFields) =>
  validateResources(resources) ?? validateZones(zones) ?? validateLabels(labels) ?? validateTaints(taints);
