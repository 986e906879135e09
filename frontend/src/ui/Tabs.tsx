import * as Radix from "@radix-ui/react-tabs";
import type { ReactNode } from "react";
import styles from "./Tabs.module.css";

interface Props {
  label: string;
  /** Each tab's content by its title, in order. Only the current one is mounted. */
  tabs: Record<string, ReactNode>;
  value: string;
  onChange(title: string): void;
}

export function Tabs({ label, tabs, value, onChange }: Props) {
  return (
    <Radix.Root className={styles.root} value={value} onValueChange={onChange}>
      <Radix.List className={styles.list} aria-label={label}>
        {Object.keys(tabs).map((title) => (
          <Radix.Trigger key={title} value={title} className={styles.tab}>
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content key={value} value={value} className={styles.content}>
        {tabs[value]}
      </Radix.Content>
    </Radix.Root>
  );
}
