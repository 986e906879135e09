// The table of what-if questions. To add a question, write its form in forms/, add a row here, and run
// `npm run menus`. The row gives the question its tab, its place in the menus and the palette, and its answer's view.

import type { ComponentType } from "react";
import type { Topic } from "../api/types.gen";
import { AddNodesView } from "./answer/AddNodesView";
import { UseSideBButton } from "./answer/AnswerButtons";
import type { AnswerDrawing } from "./answer/AnswerView";
import { AutoscaleView } from "./answer/AutoscaleView";
import { ComparisonView } from "./answer/ComparisonView";
import { ConsolidateView } from "./answer/ConsolidateView";
import { DrainView } from "./answer/DrainView";
import { FitView } from "./answer/FitView";
import { ScaleView } from "./answer/ScaleView";
import { ShrinkView } from "./answer/ShrinkView";
import { SweepView } from "./answer/SweepView";
import { UpgradeView } from "./answer/UpgradeView";
import { AddNodesForm } from "./forms/AddNodesForm";
import { AutoscaleForm } from "./forms/AutoscaleForm";
import { CompareForm } from "./forms/CompareForm";
import { ConsolidateForm } from "./forms/ConsolidateForm";
import { DrainForm } from "./forms/DrainForm";
import { FitForm } from "./forms/FitForm";
import type { QuestionProps } from "./forms/QuestionForm";
import { ScaleForm } from "./forms/ScaleForm";
import { ShrinkForm } from "./forms/ShrinkForm";
import { UpgradeForm } from "./forms/UpgradeForm";

/** A question with a tab of its own. */
interface OwnTab extends AnswerDrawing {
  tabTitle: string;
  /** Follows "What if:" in the menus. */
  menuTitle: string;
  Form: ComponentType<QuestionProps>;
}

/** A question that is asked with the form of another. */
interface SharedTab extends AnswerDrawing {
  onTabOf: Topic;
}

/** Every topic of the backend, in the order of the tabs. Null marks one that is not asked on the What if page. */
const questions: Record<Topic, OwnTab | SharedTab | null> = {
  compare: {
    tabTitle: "Compare",
    menuTitle: "compare configurations",
    Form: CompareForm,
    drawResult: ({ compare }, { omitted }) =>
      compare && <ComparisonView result={compare} omitted={omitted.differences} />,
    // Applying the answer's step would do the same, but would have a frozen import go live first.
    drawAction: ({ b }) => b && <UseSideBButton settings={b} />,
  },
  drain: {
    tabTitle: "Drain or lose",
    menuTitle: "drain or lose nodes",
    Form: DrainForm,
    drawResult: ({ drain }, { omitted, stale }) =>
      drain && <DrainView result={drain} omitted={omitted} stale={stale} />,
    lead: ({ drain }) =>
      drain && (drain.blocked.length > 0 ? [drain.headline, drain.services] : [drain.services, drain.headline]),
  },
  sweep: {
    onTabOf: "drain",
    drawResult: ({ sweep }, { question, omitted }) =>
      sweep && <SweepView result={sweep} question={question} omitted={omitted} />,
    lead: ({ sweep }) => sweep && [sweep.services, sweep.headline],
  },
  upgrade: {
    tabTitle: "Upgrade",
    menuTitle: "upgrade the nodes",
    Form: UpgradeForm,
    drawResult: ({ upgrade }, { omitted, stale }) =>
      upgrade && <UpgradeView result={upgrade} omitted={omitted} stale={stale} />,
    lead: ({ upgrade }) => upgrade && [upgrade.headline, upgrade.services, upgrade.surgeAdvice],
  },
  scale: {
    tabTitle: "Scale",
    menuTitle: "scale workloads",
    Form: ScaleForm,
    drawResult: ({ scale }, { omitted }) => scale && <ScaleView result={scale} omitted={omitted} />,
  },
  fit: {
    tabTitle: "How many fit",
    menuTitle: "how many fit",
    Form: FitForm,
    drawResult: ({ fit }, { omitted }) => fit && <FitView result={fit} omitted={omitted} />,
  },
  "add-nodes": {
    tabTitle: "Add nodes",
    menuTitle: "how many nodes to add",
    Form: AddNodesForm,
    drawResult: ({ addNodes }, { omitted }) => addNodes && <AddNodesView result={addNodes} omitted={omitted} />,
  },
  shrink: {
    tabTitle: "Shrink",
    menuTitle: "shrink the cluster",
    Form: ShrinkForm,
    drawResult: ({ shrink }, { omitted }) => shrink && <ShrinkView result={shrink} omitted={omitted} />,
  },
  autoscale: {
    tabTitle: "Autoscale",
    menuTitle: "what the autoscaler would launch",
    Form: AutoscaleForm,
    drawResult: ({ autoscale }, { omitted }) => autoscale && <AutoscaleView result={autoscale} omitted={omitted} />,
  },
  consolidate: {
    tabTitle: "Consolidate",
    menuTitle: "consolidate the nodes",
    Form: ConsolidateForm,
    drawResult: ({ consolidate }, { omitted, stale }) =>
      consolidate && <ConsolidateView result={consolidate} omitted={omitted} stale={stale} />,
    lead: ({ consolidate }) => consolidate && [consolidate.edit?.message ?? "", consolidate.headline],
  },
  // These two are in the decision panel.
  fixes: null,
  timings: null,
  // These two are on the Check page and the Overview page.
  check: null,
  audit: null,
};

/** The questions that have a tab on the What if page, in order. */
export const questionTabs = (Object.keys(questions) as Topic[]).flatMap((topic) => {
  const row = questions[topic];
  return row && "Form" in row ? [{ topic, ...row }] : [];
});

/** Returns the tab on which a topic is asked and answered, if there is one. */
export function tabOf(topic: Topic): Topic | undefined {
  const row = questions[topic];
  if (!row) return undefined;
  return "onTabOf" in row ? row.onTabOf : topic;
}

/** Returns how the answer to a topic is drawn. */
export function answerLayoutOf(topic: Topic): AnswerDrawing {
  const row = questions[topic];
  return { drawResult: row?.drawResult, drawAction: row?.drawAction, lead: row?.lead };
}
