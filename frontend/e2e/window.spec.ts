import { expect } from "@playwright/test";
import { apply, test } from "./fixtures";

// The flows build on one another's cluster.
test.describe.configure({ mode: "serial" });

const pod = (name: string, spec: string, cpu = "100m") => `apiVersion: v1
kind: Pod
metadata: {name: ${name}}
spec:
  ${spec}
  containers:
    - {name: app, image: nginx, resources: {requests: {cpu: "${cpu}"}}}
`;

test("the starter spreads 2-2-2 without a reload", async ({ page }) => {
  await page.getByRole("button", { name: "Load a starter" }).click();
  await page.getByRole("button", { name: "Apply", exact: true }).click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText("4 created");
  for (const zone of ["zone-a", "zone-b", "zone-c"]) {
    await expect(page.getByRole("region", { name: zone }).getByRole("button", { name: /^web-/ })).toHaveCount(2);
  }
});

test("a placed pod shows its scores, and paints every node", async ({ page }) => {
  await apply(page, pod("solo", "restartPolicy: Always", "1"));
  await page.getByRole("article", { name: "large-c" }).getByRole("button", { name: "solo" }).click();
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText("large-c");
  await expect(page.getByRole("article", { name: "large-c" })).toContainText("Chosen");

  const rows = page.getByRole("table", { name: "Scores" }).locator("tbody tr");
  await expect(rows.getByRole("rowheader")).toHaveText(["large-c", "medium-b", "small-a"]);
  const points = (await rows.first().getByRole("cell").allInnerTexts()).map(Number);
  expect(points.pop()).toBe(points.reduce((sum, score) => sum + score));

  await page.getByRole("button", { name: "explain small-a" }).click();
  await expect(page.getByRole("region", { name: "Why not…" }).getByRole("combobox")).toHaveValue("small-a");
  await page.getByRole("tab", { name: "Attempts" }).click();
  await expect(page.getByRole("table", { name: "Steps" })).toContainText("Bind");
  await page.getByRole("tab", { name: "YAML" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("name: solo");
});

test("a mistake is marked at its line, and the text is kept", async ({ page }) => {
  await apply(page, pod("typo", "nodeSelectr: {disk: ssd}"));
  await expect(page.getByRole("region", { name: "Result" })).toContainText(/Line 5.*nodeSelector/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("nodeSelectr: {disk: ssd}");
  await page.reload();
  await page.getByRole("button", { name: "Apply YAML" }).click();
  await expect(page.getByRole("textbox", { name: "YAML" })).toContainText("nodeSelectr");
});

test("a UTF-16 file opens as text", async ({ page }) => {
  await page.getByRole("button", { name: "Apply YAML" }).click();
  const buffer = Buffer.from("\ufeff# <b>größe</b>", "utf16le");
  await page.getByLabel("Manifest file").setInputFiles({ name: "pod.yaml", mimeType: "text/yaml", buffer });
  await expect(page.getByRole("textbox", { name: "YAML" })).toHaveText("# <b>größe</b>");
});

test("a Pending pod shows every blocker, and then its placement", async ({ page }) => {
  await apply(page, pod("big", "nodeSelector: {disk: ssd}", "16"));
  await page.getByRole("navigation", { name: "Pages" }).getByRole("button", { name: "Pending" }).click();
  await page.getByRole("article", { name: "big" }).getByRole("button", { name: "big" }).click();
  await expect(page.getByRole("table", { name: "Every blocker" })).toContainText(/NodeAffinity.*NodeResourcesFit/);
  await page.getByRole("tab", { name: "Filters" }).click();
  const grid = page.getByRole("table", { name: "Filters" });
  await expect(grid.getByRole("img", { name: /^Rejected/ })).toHaveCount(3);
  await expect(grid.getByRole("img", { name: /^Would also fail/ })).toHaveCount(3);

  const size = '{cpu: "32", memory: 64Gi, pods: "110"}';
  await apply(
    page,
    `{apiVersion: v1, kind: Node, metadata: {name: ssd-1, labels: {disk: ssd}}, status: {capacity: ${size}}}`,
  );
  await expect(page.getByText("Nothing is Pending")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText("ssd-1");
  await expect(page.getByRole("region", { name: "Score" })).toContainText("skipped");
});
