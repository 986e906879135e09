import { expect, test } from "vitest";
import { parse } from "yaml";
import { addProfile, gatesOf, removeProfile, setFitStrategy, setGate, setWeight, switchPlugin } from "./edits";

const plain = "# Mine.\nkind: KubeSchedulerConfiguration\nprofiles:\n  - schedulerName: a # the usual\n";

test("switching a plugin off and on again restores the text, comments included", () => {
  const off = switchPlugin(plain, 0, "ImageLocality", false);
  expect(parse(off).profiles[0].plugins).toEqual({ multiPoint: { disabled: [{ name: "ImageLocality" }] } });
  expect(switchPlugin(off, 0, "ImageLocality", true)).toBe(plain);
});

test("a plugin that is off keeps no weight that would bring it back", () => {
  const off = switchPlugin(setWeight(plain, 0, "NodeAffinity", 9), 0, "NodeAffinity", false);
  expect(Object.keys(parse(off).profiles[0].plugins)).toEqual(["multiPoint"]);
});

test("a weight of 0 stops scoring, and another takes that back", () => {
  const silent = setWeight(setWeight(plain, 0, "X", 4), 0, "X", 0);
  expect(parse(silent).profiles[0].plugins).toEqual({ score: { disabled: [{ name: "X" }] } });
  expect(parse(setWeight(silent, 0, "X", 2)).profiles[0].plugins).toEqual({
    score: { enabled: [{ name: "X", weight: 2 }] },
  });
});

test("where all plugins are disabled, switching one on names it", () => {
  const none = `${plain}    plugins: {multiPoint: {disabled: [{name: "*"}]}}\n`;
  expect(parse(switchPlugin(none, 0, "X", true)).profiles[0].plugins.multiPoint.enabled).toEqual([{ name: "X" }]);
});

test.each(["kind: K\n", "kind: K\nprofiles:\n", "kind: K\nprofiles:\n  - plugins:\n    pluginConfig:\n"])(
  "keys that are missing or empty are filled in: %j",
  (text) => {
    const { profiles } = parse(addProfile(setFitStrategy(setWeight(text, 0, "X", 3), 0, "MostAllocated"), "second"));
    expect(profiles).toEqual([
      {
        schedulerName: "default-scheduler",
        plugins: { score: { enabled: [{ name: "X", weight: 3 }] } },
        pluginConfig: [{ name: "NodeResourcesFit", args: { scoringStrategy: { type: "MostAllocated" } } }],
      },
      { schedulerName: "second" },
    ]);
  },
);

test("a profile is removed by its place", () => {
  expect(removeProfile(addProfile(plain, "b"), 1)).toBe(plain);
});

test("gates are set and taken back", () => {
  expect(setGate(" A = True ,B=false", "C", true)).toBe("A=true,B=false,C=true");
  expect(gatesOf(setGate("A=true", "A", undefined)).size).toBe(0);
});
