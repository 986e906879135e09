import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect, type Page } from "@playwright/test";

const binary = process.env.SCHEDLAB_BINARY ?? join(import.meta.dirname, "../../build/bin/schedlab-cli");

/** Runs `schedlab serve` for as long as use does. */
async function serve(use: (url: string) => Promise<void>) {
  const dataDir = await mkdtemp(join(tmpdir(), "schedlab-e2e-"));
  const child = spawn(binary, ["serve", "--data-dir", dataDir], { stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const exited = once(child, "exit");
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited.then(() => [])]);
    if (!line) throw new Error(`${binary} exited before it served:\n${log}`);
    await use(JSON.parse(line).url);
  } finally {
    child.kill();
    await exited.finally(() => rm(dataDir, { recursive: true, force: true }));
  }
}

/** Each test's page is open on the worker's sandbox, and fails the test if it throws or breaks its security policy. */
export const test = base.extend<object, { sandbox: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  sandbox: [({}, use) => serve(use), { scope: "worker", timeout: 120_000 }],
  page: async ({ page, sandbox }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    await page.goto(sandbox);
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Replaces the editor's text and applies it, by keyboard. */
export async function apply(page: Page, yaml: string) {
  await expect(page.getByText("Sandbox ready")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+e");
  await page.getByRole("textbox", { name: "YAML" }).fill(yaml);
  await page.keyboard.press("ControlOrMeta+Enter");
}
