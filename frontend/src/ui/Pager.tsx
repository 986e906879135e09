import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect } from "react";
import { Button } from "./Button";
import { number } from "./format";
import styles from "./Pager.module.css";

interface Props {
  /** What is paged, in the plural. */
  things: string;
  offset: number;
  size: number;
  total: number;
  onChange(offset: number): void;
}

/** Shows nothing while everything fits on one page. */
export function Pager({ things, offset, size, total, onChange }: Props) {
  const last = Math.max(0, Math.ceil(total / size) - 1) * size;
  // The list is live, and can shrink from under the page.
  useEffect(() => {
    if (offset > last) onChange(last);
  }, [offset, last, onChange]);

  if (total <= size) return null;
  return (
    <nav className={styles.pager} aria-label={`Pages of ${things}`}>
      {number(offset + 1)}–{number(Math.min(offset + size, total))} of {number(total)}
      <Button look="quiet" aria-label="Previous page" disabled={offset === 0} onClick={() => onChange(offset - size)}>
        <ChevronLeft size={16} />
      </Button>
      <Button look="quiet" aria-label="Next page" disabled={offset >= last} onClick={() => onChange(offset + size)}>
        <ChevronRight size={16} />
      </Button>
    </nav>
  );
}
