import * as Tooltip from "@radix-ui/react-tooltip";
import type { ReactElement } from "react";
import "./Hint.css";

/** Shows text when its child is hovered or focused. */
export function Hint({ text, children }: { text?: string; children: ReactElement }) {
  if (!text) return children;
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="hint" sideOffset={5} collisionPadding={8}>
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
