import { FlaskConical } from "lucide-react";
import { useDispatch } from "../shell/workspace";
import { Button } from "../ui/Button";
import type { WhatIfForm } from "./form";

/** A button on another page that fills in a question and asks it. */
export function WayIn({ form, children }: { form: Partial<WhatIfForm>; children: string }) {
  const dispatch = useDispatch();
  return (
    <Button look="invite" onClick={() => dispatch({ type: "whatIf", form, atOnce: true })}>
      <FlaskConical size={13} />
      {children}
    </Button>
  );
}
