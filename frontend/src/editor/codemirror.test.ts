import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { diagnosticsOf } from "./codemirror";

const doc = Text.of(["spec:", "  replicaz: 3"]);

test("a problem underlines its line without the indent", () => {
  const [mark] = diagnosticsOf(doc, [{ line: 2, message: "unknown field" }], "error");
  expect(doc.sliceString(mark.from, mark.to)).toBe("replicaz: 3");
});

test("a problem with no line, or past the end, marks nothing", () => {
  expect(diagnosticsOf(doc, [{ message: "a" }, { line: 3, message: "b" }], "error")).toEqual([]);
});
