import type { Fix } from "../../api/types.gen";
import { Section } from "../../ui/Section";
import { AnswerFixes } from "./AnswerFixes";

/** Lists the changes that let a drain's blocked pods go, or that let a pool grow further. */
export function DrainFixes({ fixes, stale }: { fixes: Fix[]; stale: boolean }) {
  return (
    <Section title="Fixes, lowest risk first">
      <AnswerFixes fixes={fixes} stale={stale} />
    </Section>
  );
}
