import menus from "./commands.json";

export interface Command {
  id: string;
  title: string;
  /** Such as "Mod+K", where Mod is Ctrl or ⌘. */
  keys?: string;
}

/** The native menus are made from the same file. */
export const commands: Command[] = menus.flatMap(({ groups }): Command[] => groups.flat());

export const mac = navigator.userAgent.includes("Mac");

/** On macOS, Control with a letter edits text. */
export const hasMod = (event: KeyboardEvent) => (mac ? event.metaKey : event.ctrlKey) && !event.altKey;

/** Keys as this system writes them. */
export const spell = (keys: string) => keys.replace("Mod+", mac ? "⌘" : "Ctrl+");

export const keysOf = (id: string) => spell(commands.find((command) => command.id === id)?.keys ?? "");
