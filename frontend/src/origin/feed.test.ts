import { expect, test } from "vitest";
import type { Feed } from "../api/types.gen";
import { feedLabel, speedOptions } from "./feed";

const ended: Feed = {
  ...{ replay: true, state: "ended", done: 9, total: 9, speed: 1 },
  ...{ last: "", time: "", error: "", recordTo: "" },
};

test("only a replay that reached its end has finished", () => {
  const feeds = [ended, { ...ended, done: 4 }, { ...ended, replay: false, total: 0 }];
  expect(feeds.map((feed) => feedLabel(feed).text)).toEqual(["Replay finished", "Replay stopped", "Sync stopped"]);
});

test("an unusual speed takes its place among the usual ones, and none comes twice", () => {
  const titles = (speed: number) => speedOptions(speed).map(([, title]) => title);
  expect(titles(2.5)).toEqual(["real time", "2.5×", "10×", "60×", "fastest"]);
  expect(titles(0)).toEqual(["real time", "10×", "60×", "fastest"]);
  expect(titles(10)).toEqual(titles(0));
});
