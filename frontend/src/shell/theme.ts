import { get, postJson } from "../api/client";
import type { Preferences } from "../api/types.gen";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
let chosen = "";

function paint() {
  document.documentElement.dataset.theme = chosen || (systemDark.matches ? "dark" : "light");
}

/** Paints the remembered theme. If that cannot be had, the banner about the lost connection says enough. */
export async function followTheme() {
  paint();
  systemDark.addEventListener("change", paint);
  chosen = (await get<Preferences>(["preferences"]).catch(() => undefined))?.theme ?? "";
  paint();
}

/** Takes "light", "dark", or "" to follow the system. It holds for this launch even if it cannot be saved. */
export function chooseTheme(theme: string) {
  chosen = theme;
  paint();
  postJson(["preferences"], { theme } satisfies Preferences).catch(() => undefined);
}
