import menus from "./commands.json";

export interface Command {
  id: string;
  title: string;
  /** Such as "Mod+K", where Mod is Ctrl or ⌘. */
  keys?: string;
}

/** The native menus are made from the same file. */
export const commands: Command[] = menus.flatMap(({ groups }): Command[] => groups.flat());

const modifier = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+";

/** Keys as this system writes them. */
export const spell = (keys: string) => keys.replace("Mod+", modifier);

export const keysOf = (id: string) => spell(commands.find((command) => command.id === id)?.keys ?? "");
