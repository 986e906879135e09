import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps } from "react";
import styles from "./Field.module.css";

/** The system's own menu behind our frame, which keeps its keyboard and type-ahead behaviour. */
export function Select({ caption, ...props }: ComponentProps<"select"> & { caption: string }) {
  return (
    <label className={styles.field}>
      <span className={styles.caption}>{caption}</span>
      <select {...props} className={styles.select} />
      <ChevronDown size={14} className={styles.chevron} />
    </label>
  );
}

interface SearchProps extends Omit<ComponentProps<"input">, "onChange"> {
  placeholder: string;
  onChange(value: string): void;
}

export function SearchField({ onChange, ...props }: SearchProps) {
  return (
    <label className={styles.field} data-grow>
      <Search size={14} className={styles.caption} />
      <input
        {...props}
        type="search"
        aria-label={props.placeholder}
        spellCheck={false}
        autoComplete="off"
        className={styles.input}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}
