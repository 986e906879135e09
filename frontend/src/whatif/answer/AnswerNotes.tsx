import type { AnswerSummary } from "../../api/types.gen";
import { Note, Section } from "../../ui/Section";
import { notesOf } from "./summary";

/** Lists what an answer assumes, and where its prices are from. Without notes it shows nothing. */
export function AnswerNotes({ summary }: { summary: AnswerSummary }) {
  const notes = notesOf(summary);
  if (notes.length === 0) return null;
  return (
    <Section title="Notes">
      {notes.map((note) => (
        <Note key={note}>{note}</Note>
      ))}
    </Section>
  );
}
