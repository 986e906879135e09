import { expect, test } from "vitest";
import { hourlyText, noLimitText } from "./wording";

test("only a NodePool is known to have no limit", () => {
  expect(noLimitText({ pool: "a", autoscaler: "karpenter" })).toBe("no limit");
  expect(noLimitText({ pool: "a", autoscaler: "clusterAutoscaler" })).toBe("not known");
  expect(noLimitText({ pool: "", autoscaler: "noneKnown" })).toBe("");
});

test("a cost that lacks prices keeps saying so", () => {
  expect(hourlyText({ amount: "at least $3.10 an hour" })).toBe("at least $3.10");
  expect(hourlyText({ amount: "unknown" })).toBe("unknown");
});
