// Session storage outlasts a reload but not the window: manifests can hold secrets, and nobody asked to save them.
const key = "schedlab.draft";

export function loadDraft(): string {
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function saveDraft(text: string) {
  try {
    sessionStorage.setItem(key, text);
  } catch {
    // Storage is switched off or the text is too long. The editor itself still has it.
  }
}
