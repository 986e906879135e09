import { expect, test } from "vitest";
import { url } from "./client";

test("a name cannot change the route", () => {
  expect(url(["pods", "a/b", "c?d#e"])).toBe("api/pods/a%2Fb/c%3Fd%23e");
});

test("an empty parameter is sent and an undefined one is not", () => {
  expect(url(["cluster"], { groupBy: "", pod: undefined, search: "a&b" })).toBe("api/cluster?groupBy=&search=a%26b");
});
