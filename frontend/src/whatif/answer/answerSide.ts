import { createContext } from "react";
import type { Simulation } from "../../api/selection";

/** Says which result of the last answer is being drawn, and so where the decisions on its pods are. */
export const AnswerSide = createContext<Simulation>("a");
