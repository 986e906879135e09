import { expect, test } from "vitest";
import type { PoolEntry } from "../api/types.gen";
import { entryOf, fieldsOf, mistakeIn } from "./poolEntry";

test("a pool comes through its form unchanged", () => {
  const gpu: PoolEntry = {
    name: "gpu",
    min: 1,
    max: 4,
    instanceType: "g5.xlarge",
    spot: true,
    resources: { cpu: "4", "nvidia.com/gpu": "1" },
    zones: ["a", "b"],
    labels: { accelerator: "a10g", empty: "" },
    taints: [
      { key: "nvidia.com/gpu", value: "true", effect: "NoSchedule" },
      { key: "spot", effect: "NoExecute" },
    ],
  };
  expect(mistakeIn(fieldsOf(gpu))).toBeUndefined();
  expect(entryOf(fieldsOf(gpu))).toEqual(gpu);
});

test("blank fields are left out, and a max of 0 is not", () => {
  expect(JSON.stringify(entryOf(fieldsOf({ name: " web ", max: 0 })))).toBe('{"name":"web","max":0}');
});

test("resources that would be misread are a mistake", () => {
  for (const resources of ["8 CPU", "cpu: 8", "cpu=1, cpu=2"]) {
    expect(mistakeIn({ ...fieldsOf({}), resources })).toMatch(/^Write each resource once/);
  }
});
