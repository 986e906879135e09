import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Every colour is a variable, so the editor follows the system's theme without being told.
const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--text)", outline: "none" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--faint)" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--bar) 10%, transparent)" },
  ".cm-placeholder": { color: "var(--faint)" },
  ".cm-panels, .cm-tooltip": { borderColor: "var(--line)", background: "var(--canvas)", color: "var(--text)" },
  ".cm-button, .cm-textfield": { borderColor: "var(--line-strong)", background: "var(--surface)", fontSize: "12px" },
  ".cm-diagnostic": { maxWidth: "420px", fontFamily: "var(--font)" },
  ".cm-lintRange-error": { backgroundColor: "var(--bad-soft)" },
  ".cm-lintRange-warning": { backgroundColor: "var(--warn-soft)" },
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.comment, color: "var(--faint)" },
  { tag: [tags.meta, tags.punctuation], color: "var(--muted)" },
]);

const common = (label: string): Extension => [
  yaml(),
  theme,
  syntaxHighlighting(colours),
  highlightSpecialChars(),
  search({ top: true }),
  keymap.of(searchKeymap),
  EditorView.contentAttributes.of({ "aria-label": label }),
];

export const reading: Extension = [common("The pod's YAML"), EditorState.readOnly.of(true), EditorView.lineWrapping];

export function writing(onApply: () => void, onChange: (text: string) => void): Extension {
  const run = () => {
    onApply();
    return true;
  };
  return [
    common("YAML"),
    lintGutter(),
    lineNumbers(),
    history(),
    indentOnInput(),
    highlightActiveLine(),
    placeholder("Paste or type Nodes, Pods, Deployments…"),
    keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
  ];
}
