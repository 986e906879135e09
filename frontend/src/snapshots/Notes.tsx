import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { postJson } from "../api/client";
import { useNotes } from "../api/queries";
import type { FileText } from "../api/types.gen";
import { useStatus } from "../api/useLiveStatus";
import { Callout } from "../ui/Callout";
import { Note, Section } from "../ui/Section";
import styles from "./Notes.module.css";

export function Notes() {
  const session = useStatus()?.session;
  const { data } = useNotes(session);
  return data && <Text key={session} saved={data.text} />;
}

function Text({ saved }: { saved: string }) {
  const [text, setText] = useState(saved);
  // Every keystroke is saved, and the scope keeps them in order.
  const save = useMutation({ scope: { id: "notes" }, mutationFn: (notes: FileText) => postJson(["notes"], notes) });
  const state = save.isSuccess
    ? "Saved with the session, and shown in reports"
    : "Kept with the session, and shown in reports";
  return (
    <Section title="Notes" aside={<Note>{state}</Note>}>
      <textarea
        className={styles.notes}
        aria-label="Notes"
        rows={3}
        placeholder="What you are looking into, and what you found."
        value={text}
        onChange={({ target: { value } }) => {
          setText(value);
          save.mutate({ text: value });
        }}
      />
      {save.error && <Callout tone="bad">The notes are not saved: {save.error.message}</Callout>}
    </Section>
  );
}
