import type { ComponentProps } from "react";
import { Choices } from "../ui/Choices";
import { Note } from "../ui/Section";
import { Connection } from "./Connection";
import type { Door } from "./form";
import { Narrowing } from "./Narrowing";
import { PathField } from "./PathField";

const doors: { value: Door; title: string; lines: string[] }[] = [
  { value: "cluster", title: "Cluster", lines: ["Read it now, through your kubeconfig."] },
  { value: "dump", title: "Dump", lines: ["What kubectl printed, or a simulator's export."] },
  { value: "recording", title: "Recording", lines: ["Replay a cluster's changes, at any speed."] },
];

/** The wizard's first step: where the cluster comes from, and how much of it. */
export function Source({ form, onChange, contexts }: ComponentProps<typeof Connection>) {
  return (
    <>
      <Choices label="Source" columns={3} choices={doors} value={form.door} onChange={(door) => onChange({ door })} />
      {form.door === "cluster" && <Connection {...{ form, onChange, contexts }} />}
      {form.door === "dump" && (
        <PathField
          label="File or folder"
          picks={["file", "folder"]}
          value={form.from}
          onChange={(from) => onChange({ from })}
        >
          The output of <code>kubectl get -A -o yaml</code> or <code>-o json</code>, a folder from{" "}
          <code>kubectl cluster-info dump</code>, or kube-scheduler-simulator's export, as <code>export.yml</code> or
          JSON.
        </PathField>
      )}
      {form.door === "recording" ? (
        <PathField
          label="Recording file"
          picks={["file"]}
          value={form.recording}
          onChange={(recording) => onChange({ recording })}
        >
          JSON Lines from <code>schedlab record</code> or kube-scheduler-simulator. It opens paused.
        </PathField>
      ) : (
        <Narrowing {...{ form, onChange }} />
      )}
      <Note>
        {form.door === "cluster" && "Schedlab only reads, never asks for Secrets or ConfigMaps, and keeps no login. "}
        Environment values, commands and arguments are redacted before anything is saved.
      </Note>
    </>
  );
}
