import { expect, test } from "vitest";
import { pluginInfo } from "./catalog";

test.each([
  ["https://gpu-share.kube-system.svc:443/scheduler", "Extender gpu-share"],
  ["http://127.0.0.1:8888/", "Extender :8888"],
  ["http://localhost:9000", "Extender :9000"],
  ["http://[::1]:9000", "Extender :9000"],
  ["http://10.0.0.7/x", "Extender 10.0.0.7/x"],
  ["http://", "http://"],
  ["Carbon", "Carbon"],
])("%s goes by %s", (name, title) => {
  expect(pluginInfo(name).title).toBe(title);
});

test("a plugin of the user's never has the colour of a built-in one", () => {
  for (const name of ["Carbon", "Faulty", "constructor"]) expect(pluginInfo(name).colour).toMatch(/--added-[0-4]\)/);
});
