import { type ChangeEvent, useRef } from "react";
import { Button } from "../ui/Button";

/** The size of the largest file that is read, which is a price file. */
const mostBytes = 16 << 20;

/** Returns a file's bytes as they are. Of a file that is too large, it reads enough for the backend to refuse it. */
export const bytesOf = (file: File) => file.slice(0, mostBytes + 1).arrayBuffer();

interface Props {
  /** Names the file, as in "Price file". */
  label: string;
  busy: boolean;
  onFile(file: File): void;
  children: string;
}

/** A button that asks for one file. */
export function FileButton({ label, busy, onFile, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  function onPick({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (file) onFile(file);
    // Or picking the same file again would not count as a change.
    target.value = "";
  }
  return (
    <>
      <Button busy={busy} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} type="file" aria-label={label} hidden onChange={onPick} />
    </>
  );
}
