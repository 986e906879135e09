import { expect, test } from "vitest";
import { emphasise } from "./emphasis";

test("only whole names are marked, and the text is unchanged", () => {
  const text = "Placed on node-a, ahead of node-ab and hostname=node-a. Not ip-10.0.0.1.";
  const runs = emphasise(text, ["node-a", "ip-10.0.0.1"]);
  expect(runs.filter((run) => run.strong).map((run) => run.text)).toEqual(["node-a", "ip-10.0.0.1"]);
  expect(runs.map((run) => run.text).join("")).toBe(text);
});
