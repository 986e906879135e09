import { useState } from "react";
import { queryClient } from "../api/queries";
import type { Catalog, Settings } from "../api/types.gen";
import { Failed } from "../editor/Outcome";
import { useEditor } from "../editor/useEditor";
import { Switch } from "../ui/Form";
import { Segmented } from "../ui/Segmented";
import { useDebounced } from "../ui/useDebounced";
import { Profiles } from "./Profiles";
import styles from "./SettingsEditor.module.css";
import { resolving, useResolved } from "./useResolved";
import { Version } from "./Version";

interface Props {
  draft: Settings;
  running: Settings;
  catalog: Catalog;
  /** Why applying this very draft failed. */
  refused?: Error | null;
  /** Whether to offer the switches that let extenders be called. */
  consent?: boolean;
  onChange(settings: Partial<Settings>): void;
  onApply(): void;
}

/** The YAML is the truth. The switches edit it, and show what a real scheduler makes of it. */
export function SettingsEditor({ draft, running, catalog, refused, consent, onChange, onApply }: Props) {
  const [part, setPart] = useState("plugins");
  const asked = JSON.parse(useDebounced(JSON.stringify(draft))) as Settings;
  const resolved = useResolved(asked);
  const defaults = useResolved({
    ...running,
    config: catalog.presets[0]?.config ?? "",
    featureGates: "",
    emulatedVersion: asked.emulatedVersion,
  });

  const { host, editor } = useEditor({
    label: "KubeSchedulerConfiguration",
    value: draft.config,
    check: (config) => queryClient.fetchQuery(resolving({ ...draft, config })).then(() => []),
    onApply,
    onChange: (config) => config !== draft.config && onChange({ config }),
  });

  return (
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
            onEdit={(edit) => onChange({ config: edit(draft.config) })}
          />
        ) : (
          <Version
            settings={draft}
            versions={catalog.versions}
            gates={defaults.data?.gates ?? []}
            onChange={onChange}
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
        {consent && resolved.data && resolved.data.extenders > 0 && <Consent settings={draft} onChange={onChange} />}
      </div>
    </div>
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
