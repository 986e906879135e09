import { expect, test } from "vitest";
import { deletions, places } from "./wording";

test("a fix says how many it places, and the first few nodes", () => {
  expect(places({ places: 1, of: 3, nodes: [] })).toBe("places 1 of 3");
  expect(places({ places: 2, of: 2, nodes: ["a", "b"] })).toBe("places 2 of 2 on a, b");
  expect(places({ places: 1200, of: 1500, nodes: [..."abcde"] })).toBe("places 1,200 of 1,500 on a, b, c and others");
});

test("the pods to delete are named, and counted past five", () => {
  expect(deletions(["a/x"])).toMatch(/^Pod a\/x must be deleted/);
  expect(deletions([..."abcdefg"])).toMatch(/^Pods a, b, c, d, e and 2 more must be deleted/);
});
