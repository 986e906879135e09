import { expect, test } from "vitest";
import { launchText, nodeCostText, savingText } from "./wording";

test("new nodes are named by the labels that they have", () => {
  const launch = { count: 2, capacityType: "spot", instanceType: "m6i.large", zone: "a" };
  expect(launchText(launch)).toBe("2 spot m6i.large in a");
  expect(launchText({ ...launch, instanceType: "", zone: "" })).toBe("2 spot nodes");
});

test.each([
  [-0.5, "$0.50 an hour", "$0.50 an hour"],
  [0.5, "$0.50 an hour", "costs $0.50 an hour more"],
  [0, "$0.00 an hour", "nothing"],
  [null, "at least $0.50 an hour", "unknown"],
])("a change of %s as a saving", (hourly, amount, text) => {
  expect(savingText({ hourly, amount })).toBe(text);
});

test("nodes with no price do not cost 0", () => {
  const nodes = ["a", "b"];
  expect(nodeCostText({ nodes, nodeCost: { unpriced: 2, amount: "unknown" } })).toBe("price unknown");
  expect(nodeCostText({ nodes, nodeCost: { unpriced: 1, amount: "at least $1 an hour" } })).toBe(
    "cost at least $1 an hour",
  );
});
