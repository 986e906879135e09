import type { Selection } from "../api/queries";

export type Page = "cluster" | "pending";

/** What the person is looking at. Everything about the cluster itself lives in the query cache. */
export interface Workspace {
  page: Page;
  selection?: Selection;
  /** The node that "why not" is asked about. */
  askedNode?: string;
  /** The editor covers the decision panel without dropping the selection. */
  editing: boolean;
  /** Text on its way into the editor. Each load is a new object, so that loading the same text twice works. */
  load?: { text: string };
}

export type Action =
  | { type: "go"; page: Page }
  | { type: "select"; pod: string }
  | { type: "showAttempt"; attempt: number | undefined }
  | { type: "askNode"; node: string }
  | { type: "edit"; text?: string }
  | { type: "closePanel" };

export const initial: Workspace = { page: "cluster", editing: false };

export function reduce(state: Workspace, action: Action): Workspace {
  switch (action.type) {
    case "go":
      return { ...state, page: action.page };
    case "select":
      return { ...state, selection: { pod: action.pod }, askedNode: undefined, editing: false };
    case "showAttempt":
      return state.selection ? { ...state, selection: { pod: state.selection.pod, attempt: action.attempt } } : state;
    case "askNode":
      return { ...state, askedNode: action.node, editing: false };
    case "edit":
      return { ...state, editing: true, load: action.text === undefined ? state.load : { text: action.text } };
    case "closePanel":
      return state.editing ? { ...state, editing: false } : { ...state, selection: undefined, askedNode: undefined };
  }
}
