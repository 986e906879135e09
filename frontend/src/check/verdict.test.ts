import { expect, test } from "vitest";
import { costSentences, findingLabel, verdictLabel } from "./verdict";

const preemption = { code: "preemption", fails: true };
const notJudged = { code: "not-judged", fails: true };
const oneZone = { code: "one-zone", fails: false };

test("a failure, a part that was not judged and a warning all read differently", () => {
  const texts = [preemption, notJudged, oneZone].map((finding) => findingLabel(finding).text);
  expect(texts).toEqual(["Fails", "Not judged", "Warning"]);
});

test.each([
  [true, "Passes", [oneZone]],
  [false, "Not fully judged", [notJudged, oneZone]],
  [false, "Fails", [notJudged, preemption]],
])("a check whose ok is %s may read %s", (ok, text, findings) => {
  expect(verdictLabel({ ok, findings }).text).toBe(text);
});

test("the cost of the autoscaler's nodes is said once", () => {
  const cost = { amount: "$1 an hour", message: "That adds $1 an hour." };
  const grown = { headline: "Karpenter would launch one node. It costs $1 an hour.", cost };
  expect(costSentences({ cost, grown })).toEqual([grown.headline]);
  expect(costSentences({ cost })).toEqual(["The change alters the nodes. That adds $1 an hour."]);
  expect(costSentences({})).toEqual([]);
});
