import type { Preset, Settings } from "../api/types.gen";

/** Whether the two would place pods alike. */
export const sameSettings = (a: Settings, b: Settings) =>
  (["config", "featureGates", "emulatedVersion", "schedulerBinary"] as const).every(
    (field) => (a[field] ?? "") === (b[field] ?? ""),
  );

/** Consent is for the extenders that run now, and does not pass to a side that may name others. */
export const sideOf = (running: Settings, changes: Partial<Settings>): Settings => ({
  ...running,
  ...changes,
  allowExtenders: false,
  allowExtenderBind: false,
});

/** The first preset that is worth setting against the running settings. */
export const rivalOf = (running: Settings, presets: Preset[]): Partial<Settings> => ({
  config:
    presets
      .slice(1)
      .concat(presets)
      .find(({ config }) => config !== running.config)?.config ?? running.config,
});

/** What a side's menu shows: "current", a preset's name, or "edited". */
export function choiceOf(running: Settings, changes: Partial<Settings>, presets: Preset[]): string {
  if (Object.keys(changes).length === 0) return "current";
  const side = sideOf(running, changes);
  return presets.find(({ config }) => sameSettings(side, { ...running, config }))?.name ?? "edited";
}
