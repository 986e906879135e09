import { expect, test } from "vitest";
import type { NodeResult } from "../api/types.gen";
import { cellOf, gridColumns } from "./filterGrid";

const filters = ["A", "B", "Skip", "C", "D"].map((plugin) => ({ plugin, applicable: plugin !== "Skip" }));

test.each<[Omit<NodeResult, "name">, string]>([
  [
    { state: "rejected", plugin: "B", passed: ["A"], alsoFails: ["D"] },
    "passed rejected notApplicable notRun alsoFails",
  ],
  [{ state: "rejected", plugin: "C" }, "notRun notRun notApplicable rejected notRun"],
  [{ state: "scored" }, "passed passed notApplicable passed passed"],
  [{ state: "notExamined" }, "notExamined notExamined notApplicable notExamined notExamined"],
])("the row of %j", (node, want) => {
  expect(filters.map((filter) => cellOf({ name: "n", ...node }, filter)).join(" ")).toBe(want);
});

test("an extender that rejects nodes gets one column, at the end", () => {
  const nodes = ["Extender", "A", "Extender"].map((plugin): NodeResult => ({ name: "n", state: "rejected", plugin }));
  expect(gridColumns({ filters, nodes }).map(({ plugin }) => plugin)).toEqual(["A", "B", "Skip", "C", "D", "Extender"]);
});
