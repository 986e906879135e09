import { expect, test } from "vitest";
import { auditVerdict, cellText, emptyText, lossSentence, poolRemarks } from "./wording";

test("only a finished audit says that it found nothing", () => {
  const found = { findingCount: 0, severities: {} };
  expect(auditVerdict({ state: "done", found }, "shop")).toBe("The audit found nothing in shop");
  for (const state of ["running", "cancelled", "failed"] as const) {
    expect(auditVerdict({ state, found }, "")).toBe("Audit");
    expect(emptyText({ state }, "All is well.")).not.toBe("All is well.");
  }
});

test("the verdict counts the findings, the most severe first", () => {
  const found = { findingCount: 1203, severities: { low: 1200, high: 3 } };
  expect(auditVerdict({ state: "done", found }, "")).toBe("1,203 findings: 3 high, 1,200 low");
  expect(auditVerdict({ state: "cancelled", found }, "")).toBe("1,203 findings so far: 3 high, 1,200 low");
});

test("a degraded cell shows the replicas that are Ready in the end", () => {
  const web = { workload: "Deployment web", replicas: 6 };
  const loss = { zone: "a", impact: "degraded", surviving: 3, after: 4 } as const;
  expect(cellText(web, loss)).toBe("4 of 6");
  expect(lossSentence(web, loss)).toBe(
    "Without a, Deployment web is degraded. Ready replicas: 6 before, 3 during, 4 after.",
  );
  expect(lossSentence(web, { ...loss, onTodaysNodes: "staysDown" })).toMatch(
    /On today's nodes alone, it stays down\.$/,
  );
});

test.each([
  [0, 0, ""],
  [4, 0, "all spot"],
  [1, 2, "1 spot, 2 unschedulable"],
])("a pool of 4 nodes with %i spot and %i closed", (spot, closed, text) => {
  expect(poolRemarks({ nodes: 4, spot, closed })).toBe(text);
});
