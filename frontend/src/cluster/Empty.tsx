import { Server } from "lucide-react";
import starter from "../editor/starter.yaml?raw";
import { useDispatch } from "../shell/workspace";
import { Button } from "../ui/Button";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";

function FirstSteps() {
  const dispatch = useDispatch();
  return (
    <>
      <Button look="primary" onClick={() => dispatch({ type: "edit", text: starter })}>
        Load a starter
      </Button>
      <Button onClick={() => dispatch({ type: "edit" })}>Write your own</Button>
    </>
  );
}

export function Starting() {
  return (
    <Placeholder icon={<Spinner size={24} />} title="Starting a private cluster" actions={<FirstSteps />}>
      You can begin now: what you apply waits until the cluster is ready.
    </Placeholder>
  );
}

export function NoNodes() {
  return (
    <Placeholder icon={<Server />} title="This cluster has no nodes yet" actions={<FirstSteps />}>
      Apply some nodes and pods, and see why the real Kubernetes scheduler puts each pod where it does. The starter
      spreads six replicas over three zones.
    </Placeholder>
  );
}
