import { expect, type Page } from "@playwright/test";
import { audit } from "./audit";
import { button, card, goTo, verdict } from "./controls";
import { test } from "./fixtures";
import { action, deployment, node, nodePool, onNode, threeZones } from "./manifests";

const headline = (page: Page) => page.getByRole("status", { name: "Headline" });
const table = (page: Page, name: string) => page.getByRole("table", { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

// One test, because resetting the cluster between two would take as long as either.
test("a tested fix places a Pending pod, and each question is answered", async ({ page, given }) => {
  await given(...threeZones, action("Cordon", "target: small-1"));
  await given(
    deployment("big", 1, "12"),
    deployment("web", 3, "500m"),
    deployment("picky", 1, "100m", onNode("small-1")),
  );
  await goTo(page, "Pending");
  await button(card(page, "Deployment picky"), /^picky-/).click();
  const fix = card(page, "Uncordon small-1");
  await expect(fix).toContainText("places 1 of 1 on small-1");
  await fix.getByText("kubectl, for the real cluster").click();
  await expect(button(fix, "Copy the commands")).toBeVisible();
  await audit(page, "fixes");
  await button(fix, /^Apply/).click();
  await expect(page.getByText("Nothing is Pending")).toBeVisible();
  await expect(page.getByRole("region", { name: "Fixes, lowest risk first" })).toBeHidden();

  // This fix replaces the pod, and the panel goes with it.
  await given(deployment("lost", 1, "100m", onNode("nowhere")));
  await button(card(page, "Deployment lost"), /^lost-/).click();
  await button(page, /^Apply: .*nodeSelector/).click();
  await expect(verdict(page)).toContainText(/^Placed on/);

  await goTo(page, "What if");
  await button(page, "Run").click();
  await expect(table(page, "Measures")).toContainText("Empty nodes");
  // The answer opens at its top, although one of its pods is selected further down.
  const mover = button(table(page, "Pods that land elsewhere"), /^web-/).last();
  const name = await mover.innerText();
  await goTo(page, "Cluster");
  await button(page, name).click();
  await goTo(page, "What if");
  await expect(mover).toHaveAttribute("aria-current", "true");
  await expect(headline(page)).toBeInViewport();
  await button(table(page, "Pods that land elsewhere"), /^web-/).first().click();
  const mark = page.getByRole("note", { name: "What-if" });
  await expect(mark).toContainText("bin-packing");
  await expect(verdict(page)).toBeVisible();
  const underB = await verdict(page).innerText();
  await mark.getByRole("radio", { name: "A" }).check();
  await expect(verdict(page)).not.toHaveText(underB);
  await audit(page, "compare");

  await tab(page, "Drain or lose");
  await page.getByRole("radio", { name: "Each in turn" }).check();
  await button(page, "Run").click();
  await expect(mark).toBeHidden();
  await button(page.getByRole("row", { name: /^large-1/ }), "Try draining it").click();
  await expect(table(page, "Workloads").getByRole("row", { name: /Deployment big/ })).toContainText("Stays down");
  await button(table(page, "Stranded"), /^big-/).click();
  await expect(page.getByRole("table", { name: "Every blocker" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Fixes, lowest risk first" })).toBeHidden();
  await button(page, "Keep for the report").click();
  await tab(page, "Kept (1)");
  await button(page, /^Delete .*large-1/).click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("Nothing is kept yet")).toBeVisible();

  await tab(page, "Upgrade");
  await button(page, "Run").click();
  await expect(page.getByRole("region", { name: "Nodes, in the order of the upgrade" })).toBeVisible();
  await expect(table(page, "Workloads").getByRole("row", { name: /Deployment big/ })).toContainText("Down, then back");
  await audit(page, "upgrade");

  await goTo(page, "Workloads");
  await button(card(page, "Deployment web"), "How many more fit?").click();
  await expect(table(page, "What stops the next")).toContainText("CPU");
  await page.getByRole("radio", { name: "A manifest" }).check();
  await page.getByRole("textbox", { name: "Pod or workload" }).fill("kind: Nonsense");
  await button(page, "Run").click();
  await expect(page.getByRole("region", { name: "Result" }).or(page.getByRole("alert"))).toBeVisible();

  await tab(page, "Shrink");
  await button(page, "Run").click();
  await expect(table(page, "Must stay")).toContainText("large-1");

  await given(deployment("big", 2, "12"));
  await expect(page.getByText("Out of date")).toBeVisible();
  await goTo(page, "Pending");
  await button(page, "How many nodes would place them?").click();
  await expect(headline(page)).toContainText("large-1");
  await button(page, "Apply to the session").click();
  await expect(page.getByText("Out of date")).toBeVisible();
  await expect(button(page, "Apply to the session")).toBeDisabled();
  await goTo(page, "Pending");
  await expect(page.getByText("Nothing is Pending")).toBeVisible();
});

test("the answers have Karpenter's nodes in them, at the user's prices", async ({ page, given }) => {
  const labels = `karpenter.sh/nodepool: general, karpenter.sh/capacity-type: on-demand,
    node.kubernetes.io/instance-type: m6i.xlarge, topology.kubernetes.io/zone: zone-a`;
  await given(
    nodePool("general", "16"),
    node("general-1", labels),
    deployment("web", 2, "3"),
    deployment("huge", 1, "30"),
  );
  await goTo(page, "Overview");
  await expect(page.getByRole("region", { name: "Pending" })).toContainText("Karpenter would launch one m6i.xlarge");
  await button(page, "Pools and prices…").click();
  await button(page, "Declare a pool that is scaled to zero…").click();
  await page.getByLabel("Name", { exact: true }).fill("spare");
  await page.getByLabel("Most nodes").fill("2");
  await page.getByLabel("Instance type").fill("m6i.large");
  await button(page, "Save").click();
  await expect(table(page, "Pools and their limits")).toContainText("0 of 2 nodes");
  await button(page, "Forget spare").click();
  await expect(button(page, "Forget spare")).toBeHidden();
  await tab(page, "Prices");
  const loadPrices = (text: string) =>
    page
      .getByLabel("Price file")
      .setInputFiles({ name: "ours.csv", mimeType: "text/csv", buffer: Buffer.from(`\ufeff${text}`, "utf16le") });
  await loadPrices("type;price\r\nm6i.xlarge;cheap");
  await expect(page.getByRole("region", { name: "Result" })).toContainText("ours.csv:2");
  await loadPrices("type;price\r\nm6i.xlarge;0,15 $");
  await expect(table(page, "Prices")).toContainText("$0.15");
  await page.keyboard.press("Escape");

  await goTo(page, "Pending");
  await button(card(page, "Deployment web"), /^web-/).click();
  const fixes = page.getByRole("region", { name: "Fixes, lowest risk first" });
  await expect(fixes).toContainText("Let the autoscaler launch the node");
  await fixes.getByText("Only today's nodes").click();
  await expect(fixes).toContainText("Add 1 m6i.xlarge node to pool general");
  await page.keyboard.press("Escape");
  await button(page, "What would the autoscaler launch?").click();
  await expect(table(page, "New nodes")).toContainText(/m6i\.xlarge.*\$0\.15 an hour.*Deployment web/);
  await expect(table(page, "No pool helps")).toContainText(/huge.*its limit of 16 CPU/);

  await tab(page, "Drain or lose");
  await page.getByLabel("Node", { exact: true }).selectOption("general-1");
  await button(page, "Run").click();
  await expect(headline(page)).toContainText(/Karpenter would launch.*On today's nodes alone/);
  await page.getByText("Keep serving and recover").click();
  await button(table(page, "Workloads that recover"), /^web-/).click();
  await expect(page.getByRole("note", { name: "What-if" })).toContainText("once the pools have grown");
  await expect(verdict(page)).toContainText("general-new-");
  await page.getByRole("radio", { name: "On today's nodes" }).check();
  await expect(table(page, "Stranded")).toContainText("web-");

  await tab(page, "Consolidate");
  await page.getByLabel("Edit a NodePool").selectOption("my own YAML");
  await page.getByRole("textbox", { name: "Edited NodePools" }).fill(nodePool("general", "2"));
  await button(page, "Run").click();
  await expect(table(page, "Stranded by the edit")).toContainText("web-");
  await expect(card(page, "general-1")).toContainText("costs $0.15 an hour");

  // A reset leaves the prices to the next test.
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("pools and prices");
  await page.keyboard.press("Enter");
  await tab(page, "Prices");
  await button(page, "Clear").click();
  await expect(table(page, "Prices")).toContainText("built-in table");
});
