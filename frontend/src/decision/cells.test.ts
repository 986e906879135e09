import { expect, test } from "vitest";
import type { NodeResult } from "../api/explain.gen";
import { cellOf } from "./cells";

const filters = ["A", "B", "C", "D", "E"].map((plugin) => ({ plugin, applicable: plugin !== "E" }));
const row = (node: Omit<NodeResult, "name">) => filters.map((filter) => cellOf({ name: "n", ...node }, filter));

test("filters after the first rejection are never shown as passed", () => {
  expect(row({ state: "rejected", plugin: "B", passed: ["A"], alsoFails: ["D"] })).toEqual([
    "passed",
    "rejected",
    "notRun",
    "alsoFails",
    "notApplicable",
  ]);
});

test("a node that was not examined passed nothing", () => {
  expect(row({ state: "notExamined" })).not.toContain("passed");
});

test("a scored node passed all that applies", () => {
  expect(row({ state: "scored" })).toEqual(["passed", "passed", "passed", "passed", "notApplicable"]);
});
