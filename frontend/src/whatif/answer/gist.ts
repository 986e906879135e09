import type { Answer, Gist } from "../../api/types.gen";

/** What an answer has whatever its topic. */
export const gistOf = (answer: Answer = {}): Gist | undefined =>
  answer.compare ?? answer.drain ?? answer.sweep ?? answer.fit ?? answer.addNodes ?? answer.shrink;
