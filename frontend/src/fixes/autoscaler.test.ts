import { expect, test } from "vitest";
import type { Fix } from "../api/types.gen";
import { fixesBeneathHeadline, withAutoscaler } from "./autoscaler";

const launch = "Karpenter would launch one m6i.large.";

test("the autoscaler's sentence ends the headline, whose later sentences give way if it gets too long", () => {
  expect(withAutoscaler("Both are full.", undefined)).toEqual({ headline: "Both are full.", rest: "" });
  expect(withAutoscaler("Both are full. It needs 4.", undefined, launch).headline).toBe(
    `Both are full. It needs 4. ${launch}`,
  );
  const long = `${"x".repeat(170)}.`;
  expect(withAutoscaler(`Both are full. ${long}`, undefined, launch)).toEqual({
    headline: `Both are full. ${launch}`,
    rest: long,
  });
});

test("a pool's limit is said once", () => {
  const raise = "Pool gpu is at its limit of 16 CPU; raise it to 24.";
  expect(withAutoscaler("NodePool gpu is at its limit.", "autoscaler-at-limit", raise).headline).toBe(raise);
});

test("no fix repeats the headline", () => {
  const fixes = [{ title: launch.slice(0, -1), nodes: ["new"] }, { title: "Request less" }] as Fix[];
  const titles = (autoscaler?: string) => fixesBeneathHeadline({ fixes, autoscaler }).map(({ title }) => title);
  expect(titles(launch)).toEqual(["Let the autoscaler launch the node", "Request less"]);
  expect(titles()).toEqual(fixes.map(({ title }) => title));
});
