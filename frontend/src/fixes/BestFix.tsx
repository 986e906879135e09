import { asSentence } from "../ui/format";
import { Muted, Row } from "../ui/Layout";
import { WithShortNames } from "../ui/NodeName";
import { Note } from "../ui/Section";
import { fixesBeneathHeadline } from "./autoscaler";
import { FixBadges } from "./FixBadges";
import type { FixSearch } from "./fixesQuery";

/** The first fix of a search on one line, or why it has none. A fix of high risk comes with its worst effect. */
export function BestFix({ search: { result, error }, outdated }: { search: FixSearch; outdated: boolean }) {
  const fix = result && fixesBeneathHeadline(result)[0];
  if (!fix)
    return <Muted>{result ? result.headline : `The search for fixes failed. ${asSentence(error ?? "")}`}</Muted>;
  const harm = fix.risk === "high" && fix.effects[0];
  return (
    <>
      <Row>
        <span>
          <Muted>Fix:</Muted> <WithShortNames text={fix.title} />
        </span>
        <Row>
          <FixBadges fix={fix} outdated={outdated} />
        </Row>
      </Row>
      {fix.cost && <Note>{`${fix.cost.message} ${fix.cost.source}`}</Note>}
      {harm && (
        <Note>
          <WithShortNames text={harm} />
        </Note>
      )}
    </>
  );
}
