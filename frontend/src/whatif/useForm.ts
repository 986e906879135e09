import { useDispatch, useWorkspace } from "../shell/workspace";
import type { WhatIfForm } from "./form";

/** The questions' fields, which outlast a visit to another page, and the function that changes some. */
export function useForm() {
  const dispatch = useDispatch();
  const change = (form: Partial<WhatIfForm>) => dispatch({ type: "draftQuestion", form });
  return [useWorkspace().whatIf, change] as const;
}
