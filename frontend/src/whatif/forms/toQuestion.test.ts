import { expect, test } from "vitest";
import { blankWhatIfForm, drainFormFor } from "../../state/whatIfForm";
import { consolidateQuestion, drainQuestion, shrinkQuestion, templateQuestion } from "./toQuestion";

test("a drain sends only the fields of its scope", () => {
  const filled = { ...blankWhatIfForm, nodes: ["n"], selector: "zone=a", among: "pool=gpu" };
  expect(drainQuestion(filled)).toEqual({ topic: "drain", lose: false, nodes: ["n"] });
  expect(drainQuestion({ ...filled, lose: true, gone: true })).toMatchObject({ lose: true, gone: true });
  expect(drainQuestion({ ...filled, gone: true })).toEqual({ topic: "drain", lose: false, nodes: ["n"] });
  expect(drainQuestion({ ...filled, scope: "label" })).toEqual({ topic: "drain", lose: false, selector: "zone=a" });
  expect(drainQuestion({ ...filled, scope: "sweep" })).toEqual({ topic: "sweep", lose: false, selector: "pool=gpu" });
});

test("a label with no value is not asked about, since it would pick every node that has the label", () => {
  const half = { ...blankWhatIfForm, selector: "zone", among: "zone" };
  expect(drainQuestion({ ...half, scope: "label" })).toBeUndefined();
  expect(drainQuestion({ ...half, scope: "sweep" })).toBeUndefined();
  expect(shrinkQuestion(half)).toBeUndefined();
  expect(shrinkQuestion(blankWhatIfForm)).toEqual({ topic: "shrink", selector: "" });
});

test("a sweep's row leads to the matching drain", () => {
  const follow = (node: string, selector: string) =>
    drainQuestion({ ...blankWhatIfForm, ...drainFormFor({ node, selector }, true) });
  expect(follow("n", "")).toEqual({ topic: "drain", lose: true, nodes: ["n"] });
  expect(follow("", "zone=a")).toEqual({ topic: "drain", lose: true, selector: "zone=a" });
});

test("a name or a manifest is sent, never both and never a blank one", () => {
  expect(templateQuestion("fit", "cluster", "a/Job/x", "kind: Pod")).toEqual({ topic: "fit", like: "a/Job/x" });
  expect(templateQuestion("fit", "manifest", "a/Job/x", "kind: Pod")).toEqual({ topic: "fit", manifest: "kind: Pod" });
  expect(templateQuestion("fit", "manifest", "a/Job/x", " \n")).toBeUndefined();
});

test("a consolidation has edited NodePools only while the editor is open, and never blank ones", () => {
  const edited = (manifest: string) => consolidateQuestion({ ...blankWhatIfForm, editedPool: { name: "a", manifest } });
  expect(edited("kind: NodePool")?.manifest).toBe("kind: NodePool");
  expect(edited(" \n")).toBeUndefined();
  expect(consolidateQuestion({ ...blankWhatIfForm, survive: "zone" })).toEqual({
    topic: "consolidate",
    selector: "",
    survive: "zone",
  });
});
