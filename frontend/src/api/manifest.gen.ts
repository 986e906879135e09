// Generated from backend/manifest/problem.go by `make generate`. Do not edit.

/** Problem is something to tell the user about a place in their input. */
export interface Problem {
  /** File is empty when the input was no file, such as a flag. */
  file?: string;
  /** Line counts from 1, and is 0 when unknown. */
  line?: number;
  message: string;
}

/** Problems is the error for bad input, as opposed to a failure of the sandbox. */
export type Problems = Problem[];
