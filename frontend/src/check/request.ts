import type { CheckRequest, StepSource } from "../api/types.gen";
import { formOf, isChosen, stepSourceOf } from "../source/stepSource";
import type { CheckForm } from "../state/sourceForm";

/** Reports whether the previous version can take the change's settings, which it can if the change has their fields. */
export const canShareSettings = ({ change, base }: CheckForm) =>
  base !== undefined && formOf(change) !== undefined && (formOf(base) !== "chart" || formOf(change) === "chart");

/** Reports whether the previous version is read with the change's values, release and namespace. */
export const sharesSettings = (form: CheckForm) => canShareSettings(form) && !form.baseHasOwnSettings;

/** Reports whether the fields make a check. A previous version may be left blank, but not half chosen. */
export const isComplete = ({ change, base }: CheckForm) => isChosen(change) && (!base?.given || isChosen(base));

/** Returns the check that complete fields ask for. */
export function checkRequestOf(form: CheckForm): CheckRequest {
  const { change, base, noAutoscale } = form;
  return {
    change: stepSourceOf(change, change),
    base: base?.given && stepSourceOf(base, sharesSettings(form) ? change : base),
    noAutoscale,
  };
}

/** Files are compared by identity, since an upload is large and is never changed in place. */
function isSameSource(a: StepSource = {}, b: StepSource = {}): boolean {
  const small = ({ paths, set, release, namespace }: StepSource) => JSON.stringify([paths, set, release, namespace]);
  return a.text === b.text && a.upload === b.upload && a.values === b.values && small(a) === small(b);
}

/** Reports whether the fields, or the editor's text, now ask for another check than the one that was started. */
export function isEditedSinceStart(form: CheckForm): boolean {
  if (!form.started) return false;
  const { change, base, noAutoscale } = checkRequestOf(form);
  if (Boolean(noAutoscale) !== Boolean(form.started.noAutoscale)) return true;
  return !isSameSource(change, form.started.change) || !isSameSource(base, form.started.base);
}
