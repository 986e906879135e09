import { useApplyStep } from "../../actions/useApplyStep";
import type { Fix } from "../../api/types.gen";
import { FixCard } from "../../fixes/FixCard";

/** The cards of some of an answer's fixes. Those of a stale answer cannot be applied. */
export function AnswerFixes({ fixes, stale }: { fixes: Fix[]; stale: boolean }) {
  const { apply, applying } = useApplyStep();
  return fixes.map((fix) => (
    <FixCard
      key={fix.title}
      fix={stale ? { ...fix, manifest: "" } : fix}
      outdated={stale}
      applying={applying}
      onApply={(manifest) => apply(manifest)}
    />
  ));
}
