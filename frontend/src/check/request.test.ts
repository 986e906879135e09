import { expect, test } from "vitest";
import type { StepForm } from "../api/types.gen";
import { setEditorText } from "../state/editorText";
import { blankCheckForm, blankSourceForm, type SourceForm } from "../state/sourceForm";
import { checkRequestOf, isComplete, isEditedSinceStart } from "./request";

function source(form: StepForm, path: string, release: string): SourceForm {
  const chosen = { name: path, form, paths: [path], obvious: true };
  const settings = { values: [{ path: "prod.yaml" }], set: " a=1\r\n\n--set b=2", release, namespace: "shop " };
  return { given: { upload: [], choices: [chosen], chosen }, ...settings };
}

test("only a chart is sent with values, and each line is one --set", () => {
  const sent = (form: StepForm) => checkRequestOf({ ...blankCheckForm, change: source(form, "x", "web") }).change;
  const common = { paths: ["x"], upload: [], namespace: "shop" };
  expect(sent("chart")).toEqual({ ...common, values: [{ path: "prod.yaml" }], set: ["a=1", "b=2"], release: "web" });
  expect(sent("overlay")).toEqual(common);
});

test("the previous version takes the change's settings, unless it has its own or the change is no chart", () => {
  const form = { ...blankCheckForm, change: source("chart", "new", "web"), base: source("chart", "old", "own") };
  expect(checkRequestOf(form).base).toMatchObject({ paths: ["old"], release: "web" });
  expect(checkRequestOf({ ...form, baseHasOwnSettings: true }).base?.release).toBe("own");
  expect(checkRequestOf({ ...form, change: source("overlay", "new", "hidden") }).base?.release).toBe("own");
});

test("the editor's text is taken as it is when the check starts", () => {
  const form = { ...blankCheckForm, change: { ...blankSourceForm, given: "editor" as const }, base: blankSourceForm };
  setEditorText("kind: Pod");
  expect(isComplete(form)).toBe(true);
  expect(checkRequestOf(form)).toEqual({ change: { text: "kind: Pod" } });
  expect(isComplete({ ...form, base: { ...blankSourceForm, given: { upload: [], choices: [] } } })).toBe(false);
});

test("a check no longer stands for the fields once a setting, the files or the previous version change", () => {
  const fields = { ...blankCheckForm, change: source("chart", "x", "web") };
  const form = { ...fields, started: checkRequestOf(fields) };
  expect(isEditedSinceStart(form)).toBe(false);
  expect(isEditedSinceStart({ ...form, base: blankSourceForm })).toBe(false);
  expect(isEditedSinceStart({ ...form, change: { ...form.change, set: "a=2" } })).toBe(true);
  expect(isEditedSinceStart({ ...form, change: source("chart", "x", "web") })).toBe(true);
  expect(isEditedSinceStart({ ...form, noAutoscale: true })).toBe(true);
  expect(isEditedSinceStart({ ...form, base: form.change })).toBe(true);
});
