import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "./Button";

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The window's own URL scheme is not a secure context everywhere, and only this older way works there.
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}

export function CopyButton({ text, children }: { text: string; children: string }) {
  const [copied, setCopied] = useState<boolean>();
  useEffect(() => {
    if (copied === undefined) return;
    const timer = setTimeout(() => setCopied(undefined), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <Button look="quiet" aria-live="polite" onClick={async () => setCopied(await copy(text))}>
      {copied ? <Check size={13} /> : <Copy size={13} />}
      {copied === undefined ? children : copied ? "Copied" : "Could not copy"}
    </Button>
  );
}
