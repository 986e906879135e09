import { TrendingUp } from "lucide-react";
import { Muted } from "../../ui/Layout";
import { Placeholder } from "../../ui/Placeholder";
import { QuestionForm, type QuestionProps } from "./QuestionForm";

const introduction = (
  <Placeholder icon={<TrendingUp />} title="What would the autoscaler launch?">
    Finds the nodes that would be launched for the Pending pods, with their cost, and says why no pool helps the other
    pods.
  </Placeholder>
);

/** The form that asks which nodes the autoscalers would launch for the Pending pods. */
export function AutoscaleForm({ answer }: QuestionProps) {
  return (
    <QuestionForm answer={answer} question={{ topic: "autoscale" }} introduction={introduction}>
      <Muted>The real Karpenter decides for its pools, and a model of Cluster Autoscaler for the others.</Muted>
    </QuestionForm>
  );
}
