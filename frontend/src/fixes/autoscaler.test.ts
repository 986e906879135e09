import { expect, test } from "vitest";
import type { Fix } from "../api/types.gen";
import { fixesBeneathHeadline } from "./autoscaler";

const launch = "Karpenter would launch one m6i.large.";

test("no fix repeats the headline", () => {
  const fixes = [{ title: launch.slice(0, -1), nodes: ["new"] }, { title: "Request less" }] as Fix[];
  const titles = (autoscaler?: string) => fixesBeneathHeadline({ fixes, autoscaler }).map(({ title }) => title);
  expect(titles(launch)).toEqual(["Let the autoscaler launch the node", "Request less"]);
  expect(titles()).toEqual(fixes.map(({ title }) => title));
});
