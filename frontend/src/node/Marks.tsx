import { X } from "lucide-react";
import { type FormEvent, useState } from "react";
import { useAct } from "../actions/useAct";
import { Button } from "../ui/Button";
import { Select } from "../ui/Field";
import { Input } from "../ui/Form";
import { Section } from "../ui/Section";
import styles from "./Marks.module.css";

const effects = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

/** The node controller would put these straight back. */
const managed = /^(node\.kubernetes\.io\/[^=]*:|beta\.kubernetes\.io\/)/;

/** A node's taints or its labels, with the means to add and remove them. */
export function Marks({ kind, node, marks }: { kind: "Taint" | "Label"; node: string; marks: string[] }) {
  const act = useAct();
  const [text, setText] = useState("");
  const [effect, setEffect] = useState("NoSchedule");
  const noun = kind.toLowerCase();
  const add = (event: FormEvent) => {
    event.preventDefault();
    const mark = kind === "Taint" && !text.includes(":") ? `${text.trim()}:${effect}` : text;
    act(
      { kind, target: node, add: [mark] },
      { onSend: () => setText(""), onRefusal: () => setText((typed) => typed || text) },
    );
  };
  return (
    <Section title={`${kind}s`}>
      {marks.length > 0 && (
        <ul className={styles.marks}>
          {marks.map((mark) => (
            <li key={mark}>
              {mark}
              {!managed.test(mark) && (
                <button
                  type="button"
                  aria-label={`Remove ${mark}`}
                  onClick={() => act({ kind, target: node, remove: [mark] })}
                >
                  <X size={12} />
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      <form className={styles.add} onSubmit={add}>
        <Input aria-label={`New ${noun}`} placeholder="key=value" value={text} onChange={setText} />
        {kind === "Taint" && <Select caption="Effect" options={effects} value={effect} onChange={setEffect} />}
        <Button type="submit" disabled={!text.trim()}>
          Add {noun}
        </Button>
      </form>
    </Section>
  );
}
