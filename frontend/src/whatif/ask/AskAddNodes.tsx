import { SquarePlus } from "lucide-react";
import { useCluster } from "../../api/queries";
import { templates } from "../../editor/templates";
import { Select } from "../../ui/Field";
import { Placeholder } from "../../ui/Placeholder";
import { Segmented } from "../../ui/Segmented";
import { moreQuestion } from "../form";
import { useForm } from "../useForm";
import { Asker } from "./Asker";
import { useNodeNames } from "./Pickers";

const primer = (
  <Placeholder icon={<SquarePlus />} title="How many nodes are needed?">
    Finds the fewest new nodes that place the Pending pods, counting DaemonSets, and the pods that no number of them
    would help. For a pool that is scaled to zero, give a Node manifest.
  </Placeholder>
);

export function AskAddNodes() {
  const [form, change] = useForm();
  const { nodeSource, nodeManifest = templates.get("Node") ?? "" } = form;
  const names = useNodeNames() ?? [];
  const some = useCluster({ groupBy: "", limit: 60 }).data?.nodes ?? [];
  // The first node by name is often one of the control plane.
  const ordinary = some.find(({ taints }) => taints.length === 0) ?? some[0];
  const like = names.find((name) => name === form.node) ?? ordinary?.name ?? "";
  const manifest = { label: "Node", value: nodeManifest, onChange: (nodeManifest: string) => change({ nodeManifest }) };
  return (
    <Asker
      tab="add-nodes"
      question={moreQuestion("add-nodes", nodeSource, like, nodeManifest)}
      manifest={nodeSource === "manifest" ? manifest : undefined}
      primer={primer}
    >
      <Segmented
        label="New nodes"
        options={[
          ["cluster", "Like a node"],
          ["manifest", "From a manifest"],
        ]}
        value={nodeSource}
        onChange={(nodeSource) => change({ nodeSource })}
      />
      {nodeSource === "cluster" && (
        <Select
          caption="Node"
          options={like ? names : [["", "none in the cluster"]]}
          value={like}
          onChange={(node) => change({ node })}
        />
      )}
    </Asker>
  );
}
