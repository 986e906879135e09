import { formatKeys } from "../ui/keys";
import { questionTabs } from "../whatif/questions";

/** Something that the user can run from a menu, from the palette or with a shortcut. */
export interface Command {
  /** Reads VERB or VERB:ARGUMENT. `useRunCommand` says what each does. */
  id: string;
  title: string;
  /** The shortcut, such as "Mod+K", where Mod is Ctrl or ⌘. */
  keys?: string;
}

const whatIfCommands = questionTabs.map(({ topic, menuTitle }) => ({
  id: `whatif:${topic}`,
  title: `What if: ${menuTitle}…`,
}));

/**
 * The menu bar: each menu with its groups of commands.
 * app/desktop builds the native menus from a copy, menus.gen.json, which `npm run menus` writes.
 */
export const menus: { menu: string; groups: Command[][] }[] = [
  {
    menu: "File",
    groups: [
      [
        { id: "session:new", title: "New session", keys: "Mod+N" },
        { id: "start", title: "Recent sessions and examples" },
        { id: "open", title: "Open file…", keys: "Mod+O" },
      ],
      [
        { id: "import", title: "Import a cluster…" },
        { id: "import:again", title: "Import again…" },
      ],
      [
        { id: "session:rename", title: "Rename session…" },
        { id: "session:duplicate", title: "Duplicate session…" },
        { id: "session:save", title: "Save session as a file…", keys: "Mod+S" },
        { id: "session:delete", title: "Delete session…" },
      ],
      [
        { id: "edit", title: "Apply YAML…", keys: "Mod+E" },
        { id: "applySource", title: "Apply a chart or an overlay…" },
        { id: "report", title: "Export report…" },
      ],
    ],
  },
  {
    menu: "Cluster",
    groups: [
      [
        { id: "undo", title: "Undo the last change" },
        { id: "snapshot", title: "Take a snapshot…" },
      ],
      [{ id: "live", title: "Go live…" }],
      [
        { id: "addNodes", title: "Add nodes…" },
        { id: "addWorkload", title: "Add workload…" },
        { id: "generate", title: "Generate a cluster…" },
        { id: "pools", title: "Pools and prices…" },
      ],
      [
        { id: "pause", title: "Pause or resume the scheduler", keys: "Mod+." },
        { id: "step", title: "Step one pod", keys: "Mod+;" },
        { id: "reload", title: "Reload the scheduler binary" },
      ],
      [{ id: "check", title: "Check a change…" }],
      whatIfCommands,
      [
        { id: "kubectl", title: "Copy kubectl command" },
        { id: "health", title: "Health, logs and metrics…" },
      ],
      [{ id: "reset", title: "Reset…" }],
    ],
  },
  {
    menu: "View",
    groups: [
      [{ id: "palette", title: "Search and commands…", keys: "Mod+K" }],
      [
        { id: "go:overview", title: "Overview and audit" },
        { id: "go:cluster", title: "Cluster", keys: "Mod+1" },
        { id: "go:pending", title: "Pending", keys: "Mod+2" },
        { id: "go:workloads", title: "Workloads", keys: "Mod+3" },
        { id: "go:resources", title: "Resources", keys: "Mod+4" },
        { id: "go:timeline", title: "Timeline", keys: "Mod+5" },
        { id: "go:whatif", title: "What if", keys: "Mod+6" },
        { id: "go:check", title: "Check" },
        { id: "go:scheduler", title: "Scheduler", keys: "Mod+7" },
        { id: "go:snapshots", title: "Snapshots", keys: "Mod+8" },
        { id: "go:examples", title: "Examples", keys: "Mod+9" },
        { id: "go:fidelity", title: "Fidelity report" },
      ],
      [
        { id: "theme:light", title: "Light theme" },
        { id: "theme:dark", title: "Dark theme" },
        { id: "theme:", title: "Theme of the system" },
      ],
    ],
  },
  { menu: "Help", groups: [[{ id: "keys", title: "Keyboard shortcuts" }]] },
];

/** Every command, in the order of the menus. */
export const commands = menus.flatMap(({ groups }) => groups.flat());

/** Returns a command's shortcut as this system writes it, or "" if it has none. */
export function shortcutOf(id: string): string {
  const command = commands.find((candidate) => candidate.id === id);
  return formatKeys(command?.keys ?? "");
}
