import { expect, test } from "vitest";
import { groupFates } from "./groups";

const fate = (pod: string, workload: string, to = "", why = "No room.") => ({
  pod,
  workload,
  from: "n",
  to,
  why,
  tried: true,
});

test("only replicas that share a namespace, an end and a reason share a row", () => {
  const groups = groupFates([
    fate("a/web-1", "Deployment web"),
    fate("a/bare-1", ""),
    fate("a/bare-2", ""),
    fate("a/web-2", "Deployment web"),
    fate("b/web-3", "Deployment web"),
    fate("a/web-4", "Deployment web", "m"),
    fate("a/web-5", "Deployment web", "", "Tainted."),
  ]);
  expect(groups.map((group) => group.map(({ pod }) => pod).join(" "))).toEqual([
    "a/web-1 a/web-2",
    "a/bare-1",
    "a/bare-2",
    "b/web-3",
    "a/web-4",
    "a/web-5",
  ]);
});
