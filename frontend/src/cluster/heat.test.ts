import { expect, test } from "vitest";
import { legendOf, paintOf } from "./heat";

test("the legend runs from empty to full, whatever the order of the nodes", () => {
  const paints = [130, 0, 89, 1, 90, 24, 25].map((percent) => paintOf({ name: "n", percent }, false));
  expect(legendOf(paints).map(({ title, cells }) => `${title} ${cells}`)).toEqual([
    "0% 1",
    "1–24% 2",
    "25–49% 1",
    "75–89% 1",
    "90% or more 2",
  ]);
});

test("a verdict takes the place of a node's own state", () => {
  const cell = {
    name: "n",
    percent: 0,
    closed: "Cordoned",
    result: { name: "", state: "rejected", badge: "CPU" },
  } as const;
  expect([paintOf(cell, false).title, paintOf(cell, true).title]).toEqual(["Cordoned", "Rejected: CPU"]);
});
