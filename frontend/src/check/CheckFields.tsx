import { Play, Plus } from "lucide-react";
import type { FormEvent } from "react";
import { TodaysNodesSwitch } from "../pools/TodaysNodesSwitch";
import { SourceField } from "../source/SourceField";
import { formOf } from "../source/stepSource";
import { useAppState, useDispatch } from "../state/AppStateProvider";
import { blankSourceForm, type CheckForm } from "../state/sourceForm";
import { Button } from "../ui/Button";
import { Switch } from "../ui/Form";
import { Row, Spacer } from "../ui/Layout";
import { Note } from "../ui/Section";
import styles from "./Check.module.css";
import { canShareSettings, isComplete, sharesSettings } from "./request";

/** The form of a check: the change, its previous version, and the button that starts it. */
export function CheckFields({ busy, onCheck }: { busy: boolean; onCheck(): void }) {
  const dispatch = useDispatch();
  const form = useAppState().check;
  const { change, base } = form;
  const draft = (form: Partial<CheckForm>) => dispatch({ type: "draftCheck", form });
  function submit(event: FormEvent) {
    event.preventDefault();
    onCheck();
  }
  function takeEditorText() {
    draft({ change: { ...change, given: "editor" } });
    dispatch({ type: "openEditor" });
  }
  return (
    <form className={styles.form} aria-label="Check" onSubmit={submit}>
      <SourceField
        label="Change"
        main
        form={change}
        onChange={(form) => dispatch({ type: "draftCheckSource", source: "change", form })}
        action={!change.given && <Button onClick={takeEditorText}>Use the editor's text</Button>}
      />
      {base && (
        <SourceField
          label="Previous version"
          form={base}
          onChange={(form) => dispatch({ type: "draftCheckSource", source: "base", form })}
          withoutSettings={sharesSettings(form)}
          action={!base.given && <Button onClick={() => draft({ base: undefined })}>Remove</Button>}
        >
          {!base.given && <Note>Objects that are in the previous version, and not in the change, are deleted.</Note>}
          {formOf(base) && canShareSettings(form) && (
            <Switch on={sharesSettings(form)} onChange={(shares) => draft({ baseHasOwnSettings: !shares })}>
              The same {formOf(base) === "chart" ? "values, release and namespace" : "namespace"} as the change
            </Switch>
          )}
        </SourceField>
      )}
      <Row>
        {!base && (
          <Button look="invite" onClick={() => draft({ base: blankSourceForm })}>
            <Plus size={13} />
            Add the previous version, to delete what was dropped
          </Button>
        )}
        <Spacer />
        <TodaysNodesSwitch on={form.noAutoscale} onChange={(noAutoscale) => draft({ noAutoscale })} />
        <Button look="primary" type="submit" disabled={!isComplete(form)} busy={busy}>
          {!busy && <Play size={13} />}
          Check
        </Button>
      </Row>
    </form>
  );
}
