import { expect, test } from "vitest";
import { choiceOf, rivalOf, sideOf } from "./sides";

const presets = ["default", "bin-packing"].map((name) => ({ name, config: `# ${name}` }));
const running = {
  config: "# default",
  featureGates: "",
  emulatedVersion: "",
  allowExtenders: true,
  allowExtenderBind: true,
};

test("B starts as a preset that does not run already", () => {
  expect(rivalOf(running, presets)).toEqual({ config: "# bin-packing" });
  expect(rivalOf({ ...running, config: "# bin-packing" }, presets)).toEqual({ config: "# default" });
});

test("a side goes by a preset's name only while nothing else differs", () => {
  expect(choiceOf(running, {}, presets)).toBe("current");
  expect(choiceOf(running, { config: "# bin-packing" }, presets)).toBe("bin-packing");
  expect(choiceOf(running, { config: "# bin-packing", emulatedVersion: "1.34" }, presets)).toBe("edited");
});

test("a side keeps the running binary unless it names another, or none", () => {
  const custom = { ...running, schedulerBinary: "/bin/carbon" };
  expect(sideOf(custom, { config: "# bin-packing" }).schedulerBinary).toBe("/bin/carbon");
  expect(choiceOf(custom, { schedulerBinary: "" }, presets)).toBe("edited");
  expect(choiceOf(running, { schedulerBinary: "" }, presets)).toBe("default");
});

test("consent to call extenders does not pass to a side", () => {
  expect(sideOf(running, { allowExtenders: true })).toMatchObject({ allowExtenders: false, allowExtenderBind: false });
});
