// Every screen beside the desktop game's; and the times, which are printed and never judged.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { assertSameAsDesktop, desktop, start } from "./visitor.mjs";

const host = await start();
afterEach(host.dismissAll);
after(host.stop);

const SCREENS = {
  creator: { random: 3, quality: "high", frames: 5 },
  night: { screen: "street", seed: 6, npcs: 40, hour: 22, quality: "high", frames: 3 },
  crowd: { screen: "street", seed: 9, npcs: 500, cast: "winter_rush_hour", size: "320x180", frames: 600 },
  lineup: { screen: "lineup", seed: 2, frames: 5 },
  workshop: { screen: "workshop", random: 9, quality: "medium", frames: 5 },
  tour: { screen: "tour", seed: 4, npcs: 30, frames: 120 },
};
for (const [name, options] of Object.entries(SCREENS)) {
  test(`the ${name} is the same as on the desktop`, () => assertSameAsDesktop(host, name, options));
}

const seconds = (since) => ((performance.now() - since) / 1000).toFixed(1);

test("times", async () => {
  for (const [name, options] of [["creator", {}], ["street", { screen: "street", seed: 5, npcs: 40 }]]) {
    const visitor = await host.visitor({ viewport: { width: 1280, height: 720 } });
    await visitor.open(`?${new URLSearchParams(options)}`);
    const mark = await visitor.page.evaluate(() => performance.getEntriesByName("first-picture")[0].startTime);
    await visitor.leave();
    const began = performance.now();
    desktop("play", "--frames=1", "--screenshot=first.png", ...Object.entries(options).map(([key, value]) => `--${key}=${value}`));
    console.log(`first picture of the ${name}: ${(mark / 1000).toFixed(1)} s; on the desktop ${seconds(began)} s`);
  }

  const visitor = await host.visitor();
  await visitor.page.goto(`${host.site}people/index.js`);
  let began = performance.now();
  const count = await visitor.page.evaluate(async () => {
    const people = new (await import(location.href)).People();
    return (await Promise.all(Array.from({ length: 10 }, (_, index) => people.grow({ seed: 5, index })))).length;
  });
  const inBrowser = seconds(began);
  await visitor.leave();
  process.env.RAYON_NUM_THREADS = "1";
  began = performance.now();
  desktop("export", "--seed=5", "--npcs=10", "--force", "-o", "crowd");
  console.log(`ten strangers grown and exported on one thread: ${inBrowser} s; on the desktop ${seconds(began)} s`);
  assert.equal(count, 10);
});
