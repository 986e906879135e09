import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { postJson } from "../api/client";
import { live, queryClient, useCatalog, useSettings } from "../api/queries";
import type { Catalog, Settings } from "../api/types.gen";
import { useStatus } from "../api/useLiveStatus";
import { Failed } from "../editor/Outcome";
import { useEditor } from "../editor/useEditor";
import { useDispatch, useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { Switch } from "../ui/Form";
import { capitalise } from "../ui/format";
import { PageHeader } from "../ui/Layout";
import { Note } from "../ui/Section";
import { Segmented } from "../ui/Segmented";
import { Spinner } from "../ui/Spinner";
import { useDebounced } from "../ui/useDebounced";
import { Profiles } from "./Profiles";
import styles from "./SchedulerPage.module.css";
import { resolving, useResolved } from "./useResolved";
import { Version } from "./Version";

export function SchedulerPage() {
  const { data: running, error } = useSettings();
  const catalog = useCatalog();
  if (!running || !catalog) return error && <Callout tone="bad">{error.message}</Callout>;
  return <Form running={running} catalog={catalog} />;
}

/** The YAML is the truth. The switches edit it, and show what a real scheduler makes of it. */
function Form({ running, catalog }: { running: Settings; catalog: Catalog }) {
  const dispatch = useDispatch();
  const status = useStatus();
  const [part, setPart] = useState("plugins");
  const draft = { ...running, ...useWorkspace().settings };
  const change = (settings: Partial<Settings>) => dispatch({ type: "draftSettings", settings });
  const unchanged = JSON.stringify(draft) === JSON.stringify(running);

  const asked = JSON.parse(useDebounced(JSON.stringify(draft))) as Settings;
  const resolved = useResolved(asked);
  const defaults = useResolved({
    ...running,
    config: catalog.presets[0]?.config ?? "",
    featureGates: "",
    emulatedVersion: asked.emulatedVersion,
  });

  const apply = useMutation({
    async mutationFn(settings: Settings) {
      await postJson(["settings"], settings);
      await queryClient.invalidateQueries({ queryKey: [live, ["settings"]] });
    },
    onSuccess() {
      dispatch({ type: "draftSettings" });
      const text =
        status?.mode === "frozen"
          ? "The Pending pods are judged again. The import stays frozen."
          : "The new settings are running. Pods already placed stay where they are.";
      dispatch({ type: "toast", toast: { text, tone: "good" } });
    },
  });
  const { host, editor } = useEditor({
    label: "KubeSchedulerConfiguration",
    value: draft.config,
    check: (config) => queryClient.fetchQuery(resolving({ ...draft, config })).then(() => []),
    onApply: () => apply.mutate(draft),
    onChange: (config) => config !== draft.config && change({ config }),
  });

  const refused = JSON.stringify(apply.variables) === JSON.stringify(draft) && apply.error;
  return (
    <>
      <PageHeader title="Scheduler">
        {unchanged ? <Note>Running configuration {status?.config}</Note> : <Badge tone="warn">Not applied yet</Badge>}
        <Segmented
          label="Preset"
          options={catalog.presets.map(({ name }) => [name, capitalise(name)])}
          value={catalog.presets.find(({ config }) => config === draft.config)?.name}
          onChange={(name) => change({ config: catalog.presets.find((preset) => preset.name === name)?.config })}
        />
        <Button disabled={unchanged} onClick={() => dispatch({ type: "draftSettings" })}>
          Revert
        </Button>
        <Button look="primary" disabled={unchanged || apply.isPending} onClick={() => apply.mutate(draft)}>
          {apply.isPending && <Spinner />}
          Apply settings
        </Button>
      </PageHeader>
      <div className={styles.columns}>
        <div className={styles.switches}>
          <Segmented
            label="Settings"
            options={[
              ["plugins", "Profiles and plugins"],
              ["version", "Version and feature gates"],
            ]}
            value={part}
            onChange={setPart}
          />
          {part === "plugins" ? (
            <Profiles
              profiles={resolved.data?.profiles}
              defaults={defaults.data?.profiles[0]?.plugins ?? []}
              broken={resolved.isError}
              onEdit={(edit) => change({ config: edit(draft.config) })}
            />
          ) : (
            <Version
              settings={draft}
              versions={catalog.versions}
              gates={defaults.data?.gates ?? []}
              onChange={change}
            />
          )}
        </div>
        <div className={styles.text}>
          <div className={styles.editor} ref={host} />
          <div className={styles.outcome} aria-live="polite">
            {refused ? (
              <Failed title="Refused: the old settings keep running" error={refused} onLine={editor?.goTo} />
            ) : (
              resolved.error && (
                <Failed title="The scheduler would refuse this" error={resolved.error} onLine={editor?.goTo} />
              )
            )}
          </div>
          {resolved.data && resolved.data.extenders > 0 && <Consent settings={draft} onChange={change} />}
        </div>
      </div>
    </>
  );
}

function Consent({ settings, onChange }: { settings: Settings; onChange(settings: Partial<Settings>): void }) {
  const { allowExtenders, allowExtenderBind } = settings;
  return (
    <div className={styles.consent}>
      <Switch on={allowExtenders} onChange={(on) => onChange({ allowExtenders: on, allowExtenderBind: false })}>
        Send pods and nodes to the extenders named here
      </Switch>
      <Switch on={allowExtenderBind} disabled={!allowExtenders} onChange={(on) => onChange({ allowExtenderBind: on })}>
        Also let an extender bind, which it does in its own cluster
      </Switch>
    </div>
  );
}
