import { RotateCw } from "lucide-react";
import { useSettings } from "../api/queries";
import { Button } from "../ui/Button";
import { Spinner } from "../ui/Spinner";
import { useReload } from "./useReload";

/** It is there only while a scheduler binary runs. */
export function Reload() {
  const binary = useSettings().data?.schedulerBinary;
  const { mutate, isPending } = useReload();
  if (!binary) return null;
  return (
    <Button
      title={`Start ${binary} as it is built now, and keep the cluster`}
      disabled={isPending}
      onClick={() => mutate(undefined)}
    >
      {isPending ? <Spinner /> : <RotateCw size={13} />}
      Reload
    </Button>
  );
}
