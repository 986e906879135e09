import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "../api/manifest.gen";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.comment, tags.meta, tags.punctuation], color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--muted)" },
  ".cm-tooltip": { border: "1px solid var(--line)", background: "var(--surface)" },
});

export function createEditor(parent: HTMLElement, onApply: () => void): EditorView {
  const apply = () => {
    onApply();
    return true;
  };
  return new EditorView({
    parent,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run: apply }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      lintGutter(),
      lineNumbers(),
      history(),
      yaml(),
      syntaxHighlighting(colours),
      theme,
      placeholder("Paste anything that kubectl apply takes."),
      EditorView.contentAttributes.of({ "aria-label": "YAML" }),
    ],
  });
}

/** Replaces the text as one edit, so that undo brings the old text back. */
export function replaceText(view: EditorView, text: string) {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor: 0 },
    scrollIntoView: true,
  });
  view.focus();
}

/** Underlines each problem's line without its indent. The text may have got shorter since it was sent. */
export function diagnosticsOf(doc: Text, problems: Problem[], severity: Diagnostic["severity"]): Diagnostic[] {
  return problems.flatMap(({ line, message }) => {
    if (!line || line > doc.lines) return [];
    const { to, text } = doc.line(line);
    return [{ from: to - text.trimStart().length, to, severity, message }];
  });
}

export function markProblems(view: EditorView, problems: Problem[], severity: Diagnostic["severity"]) {
  view.dispatch(setDiagnostics(view.state, diagnosticsOf(view.state.doc, problems, severity)));
}

export function showLine(view: EditorView, line: number) {
  const { to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: "center" }) });
  view.focus();
}
