import type { Question } from "../api/types.gen";
import type { WhatIfForm } from "../state/whatIfForm";

/** Returns the fields of the What if page that show a question, so that the form agrees with the answer beneath it. */
export function formFor(question: Question): Partial<WhatIfForm> {
  const { seed, noAutoscale } = question;
  return { seed: seed ? String(seed) : "", noAutoscale, ...fieldsOfTopic(question) };
}

function fieldsOfTopic(question: Question): Partial<WhatIfForm> {
  const { topic, lose = false, gone = false, nodes = [], selector = "", like, survive } = question;
  switch (topic) {
    case "drain":
      return { lose, gone, nodes, selector, scope: selector ? "label" : "nodes" };
    case "sweep":
      return { lose, gone, among: selector, scope: "sweep" };
    case "upgrade": {
      const { surge = 0, maxUnavailable = 0 } = question;
      return { among: selector, surge: String(surge), maxUnavailable: String(maxUnavailable) };
    }
    case "shrink":
      return { among: selector, survive };
    case "consolidate":
      return { among: selector, survive, editedPool: undefined };
    case "fit":
      return { podSource: "cluster", workload: like };
    case "add-nodes":
      return { node: like };
    default:
      return {};
  }
}
