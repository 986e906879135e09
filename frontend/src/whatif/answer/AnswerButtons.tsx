import { Bookmark, Check } from "lucide-react";
import { useApplyStep } from "../../actions/useApplyStep";
import { post } from "../../api/client";
import { useSettings } from "../../api/queries";
import { refetchView } from "../../api/queryClient";
import { withAllFields } from "../../api/settings";
import type { Settings } from "../../api/types.gen";
import { useApplySettings } from "../../scheduler/useApplySettings";
import { useDispatch } from "../../state/AppStateProvider";
import { useToastMutation } from "../../state/useToastMutation";
import { Button } from "../../ui/Button";
import { schedulesAlike } from "../comparisonSides";

/** A button that keeps the last answer for the session's reports. */
export function KeepButton() {
  const keep = useToastMutation(() => post(["whatif", "keep"], "").then(() => refetchView(["findings"])));
  return (
    <Button disabled={keep.isPending || keep.isSuccess} onClick={() => keep.mutate(undefined)}>
      {keep.isSuccess ? <Check size={14} /> : <Bookmark size={14} />}
      {keep.isSuccess ? "Kept" : "Keep for the report"}
    </Button>
  );
}

interface ApplyProps {
  manifest: string;
  stale: boolean;
  /** Whether the answer leads with new nodes, which the step does not add. */
  withoutNewNodes?: boolean;
}

/**
 * A button that applies an answer's step to the session. It is disabled for a stale answer, which was tested on
 * another cluster and may be the very step that changed this one.
 */
export function ApplyButton({ manifest, stale, withoutNewNodes }: ApplyProps) {
  const { apply, applying } = useApplyStep();
  return (
    <Button
      title={stale ? "Run the question again first" : "Undo takes it back"}
      disabled={stale}
      busy={applying !== undefined}
      onClick={() => apply(manifest)}
    >
      {withoutNewNodes ? "Apply on today's nodes" : "Apply to the session"}
    </Button>
  );
}

/** A button that makes side B of a comparison the session's settings. */
export function UseSideBButton({ settings }: { settings: Settings }) {
  const dispatch = useDispatch();
  const running = useSettings().data;
  const { mutate, isPending } = useApplySettings();
  const onError = ({ message }: Error) => dispatch({ type: "setToast", toast: { text: message, tone: "bad" } });
  const inUse = running && schedulesAlike(running, settings);
  function use() {
    // A side that was never chosen follows the running settings, and would turn into another preset.
    dispatch({ type: "draftQuestion", form: { b: withAllFields(settings) } });
    mutate({ ...settings, annotations: running?.annotations }, { onError });
  }
  return (
    <Button disabled={inUse} busy={isPending} onClick={use}>
      {inUse ? "B is in use" : "Use B in this session"}
    </Button>
  );
}
