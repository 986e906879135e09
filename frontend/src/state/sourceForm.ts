import type { CheckRequest, InputFile, StepChoice } from "../api/types.gen";

/** Files and folders that the user has given, with what can be read among them. */
export interface GivenFiles {
  /** The files as a browser has read them. It is empty for paths on the machine that runs Schedlab. */
  upload: InputFile[];
  choices: StepChoice[];
  /** The one that is meant. It is undefined until the user has picked among several. */
  chosen?: StepChoice;
}

/** What a chart is rendered with. Manifests and overlays take only the namespace. */
export interface ChartSettings {
  values: InputFile[];
  /** One --set to a line. */
  set: string;
  release: string;
  namespace: string;
}

/** The fields that say where steps come from: the editor's text, files, a chart or an overlay. */
export interface SourceForm extends ChartSettings {
  given?: GivenFiles | "editor";
}

/** The fields of a source before anything is chosen. */
export const blankSourceForm: SourceForm = { values: [], set: "", release: "", namespace: "" };

/** The fields of the page that checks a change, which outlast a visit to another page. */
export interface CheckForm {
  change: SourceForm;
  /** The previous version. It is undefined while its fields are not shown. */
  base?: SourceForm;
  /** Whether the previous version has settings of its own, and not those of the change. */
  baseHasOwnSettings: boolean;
  /** Whether to leave out what the autoscalers would do. */
  noAutoscale?: boolean;
  /** The check that was last started in this session. */
  started?: CheckRequest;
}

/** The fields of the page that checks a change, before anything is chosen. */
export const blankCheckForm: CheckForm = { change: blankSourceForm, baseHasOwnSettings: false };
