import * as Radix from "@radix-ui/react-dropdown-menu";
import { Ellipsis } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "./Button";
import styles from "./Menu.module.css";

export interface MenuItem {
  title: string;
  run(): void;
  destructive?: boolean;
}

/** Items that are false are left out, so that callers can list them with conditions. */
export function Menu({ trigger, items }: { trigger: ReactElement; items: (MenuItem | false)[] }) {
  // An item may move the focus into the editor or a dialog, and must be left with it.
  const keepFocus = (event: Event) => document.activeElement !== document.body && event.preventDefault();
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={styles.menu} sideOffset={4} collisionPadding={8} onCloseAutoFocus={keepFocus}>
          {items.map(
            (item) =>
              item && (
                <Radix.Item
                  key={item.title}
                  className={styles.item}
                  data-destructive={item.destructive}
                  onSelect={item.run}
                >
                  {item.title}
                </Radix.Item>
              ),
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The actions that have no button of their own, on what is named. */
export function MoreMenu({ name, look, items }: { name?: string; look?: "quiet"; items: (MenuItem | false)[] }) {
  const trigger = (
    <Button look={look} aria-label={name ? `More for ${name}` : "More"}>
      <Ellipsis size={15} />
    </Button>
  );
  return <Menu trigger={trigger} items={items} />;
}
