import type { Selection } from "../api/selection";
import type { Settings } from "../api/types.gen";
import type { Confirmation } from "../ui/ConfirmDialog";
import type { ImportForm } from "./importForm";
import type { Page } from "./pages";
import { blankCheckForm, blankSourceForm, type CheckForm, type SourceForm } from "./sourceForm";
import { blankWhatIfForm, type WhatIfForm } from "./whatIfForm";

/** What the dialog that asks for a name shows and does. The dialog stays open if `run` rejects. */
export interface NameRequest {
  title: string;
  verb: string;
  value: string;
  run(name: string): Promise<unknown>;
}

/** An offer to make a frozen import live, with the change that waits for that, if any. */
export interface LiveOffer {
  change?(): void;
}

/** The dialog that is open, with its arguments. */
export type OpenDialog =
  | { type: "addNodes" | "addWorkload" | "applySource" | "generate" | "health" | "palette" | "pools" | "keys" }
  | { type: "report"; summary?: boolean }
  | ({ type: "name" } & NameRequest)
  | { type: "import"; again?: boolean }
  | { type: "settings"; id: string }
  | ({ type: "confirm" } & Confirmation);

/** A short message about the result of the last action. */
export interface Toast {
  text: string;
  tone: "good" | "warn" | "bad";
}

/** What the user is looking at. Everything about the cluster itself is in the query cache: see api/queries.ts. */
export interface AppState {
  /** The open page. It is undefined until the first status says whether there is a cluster to show. */
  page?: Page;
  /** The text that the page's search field starts with. */
  search?: string;
  /** The selected pod, whose decision the side panel shows. */
  selection?: Selection;
  /** The open tab of the decision panel. */
  tab: string;
  /** The node that "why not" is asked about. */
  askedNode?: string;
  /** The node whose panel is open. It covers the decision panel, and the pod stays selected. */
  node?: string;
  /** Whether the YAML editor is open. It covers the other two panels. */
  editing: boolean;
  /** Text on its way into the editor. Each load is a new object, so that loading the same text twice works. */
  editorLoad?: { text: string };
  /** The line that the editor is to go to. Each request is a new object, as in `editorLoad`. */
  editorLine?: { line: number };
  /** The fields of the dialog that applies a chart or an overlay. */
  sourceToApply: SourceForm;
  /** The fields of the page that checks a change. */
  check: CheckForm;
  /** What has been changed on the Scheduler page, and not applied. */
  settingsDraft?: Partial<Settings>;
  /** The fields of the import wizard when it was last submitted. */
  lastImport?: ImportForm;
  /** The fields of the What if page. */
  whatIf: WhatIfForm;
  /** Whether the open page is to ask its what-if or start its check as soon as it can, for a button elsewhere. */
  askAtOnce?: boolean;
  dialog?: OpenDialog;
  /** An offer to go live. It covers the dialog, so that a form keeps its fields if the offer is declined. */
  liveOffer?: LiveOffer;
  toast?: Toast;
}

/** The state of a window that has just opened. */
export const initialState: AppState = {
  tab: "Decision",
  editing: false,
  whatIf: blankWhatIfForm,
  check: blankCheckForm,
  sourceToApply: blankSourceForm,
};
