import type { Problem } from "./manifest.gen";
import type { Failure } from "./view.gen";

/** The backend's refusal. Problems locate bad input, and are empty for any other failure. */
export class ApiError extends Error {
  readonly problems: Problem[];

  constructor(failure: Failure) {
    super(failure.error);
    this.problems = failure.problems;
  }
}

type Params = Record<string, string | number | undefined>;

/** A relative URL under api/. Every segment is escaped, and a parameter that is undefined is left out. */
export function url(segments: string[], params: Params = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined) query.set(name, String(value));
  }
  const text = query.toString();
  return `api/${segments.map(encodeURIComponent).join("/")}${text && `?${text}`}`;
}

async function parse<T>(response: Response): Promise<T> {
  const body: unknown = await response.json();
  if (!response.ok) throw new ApiError(body as Failure);
  return body as T;
}

export async function get<T>(segments: string[], params?: Params): Promise<T> {
  return parse<T>(await fetch(url(segments, params)));
}

/** The body is never a Blob, which WebKitGTK cannot hand to the backend. */
export async function post<T>(segments: string[], body: string | ArrayBuffer): Promise<T> {
  return parse<T>(await fetch(url(segments), { method: "POST", body }));
}
