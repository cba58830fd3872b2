// The short visit, which `.ci/run` makes.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { assertSameAsDesktop, assertValid, desktop, results, start } from "./visitor.mjs";

const host = await start();
afterEach(host.dismissAll);
after(host.stop);

const SMALL = { viewport: { width: 400, height: 225 } };
const shown = (...who) => JSON.parse(desktop("show", "--json", ...who));

test("someone made by pad is found after a reload, is exported, and opens from a link in a fresh profile", async () => {
  const maker = await host.visitor(SMALL);
  await maker.open();
  const usual = await maker.link();
  await maker.press("Y RB A Right Right Right B Back");
  const link = await maker.link();
  assert.notEqual(link, usual);
  await maker.until(async () => Object.keys(await maker.stored()).some((path) => /^saves\/people\/.*ron$/.test(path)));

  await maker.reload();
  assert.equal(await maker.link(), link);
  await maker.press("LB LB A Down Down A");
  const { name, bytes } = await maker.download();
  assert.equal(name, "Person-1-1.glb");
  await assertValid(bytes);
  await maker.leave();

  const friend = await host.visitor(SMALL);
  await friend.open(link);
  assert.equal(await friend.link(), link);
  assert.equal(shown("--character", link).code, new URL(link).searchParams.get("character"));
  await friend.leave();
});

test("a hat from a stranger is kept", async () => {
  const walker = await host.visitor(SMALL);
  await walker.open("?screen=street&seed=5&npcs=150&quality=low");
  assert.match(await walker.link(0), /\/flaneur\/\?screen=street&seed=5&npcs=150&hour=\d+\.\d$/);
  await walker.page.evaluate(() => (window.pad.axes[1] = -0.6));
  const saved = await walker.until(async () => {
    await walker.press("A");
    return (await walker.stored())["saves/last.ron"];
  });
  writeFileSync(join(results, "swapped.ron"), saved);
  const wearsHat = ({ worn }) => worn.some(({ slot }) => slot === "headwear");
  assert.deepEqual([shown(), shown("--character", "swapped.ron")].map(wearsHat), [false, true]);
  await walker.picture("swapped");
  await walker.leave();
});

test("a street is the same as on the desktop", () =>
  assertSameAsDesktop(host, "street", { screen: "street", seed: 5, npcs: 40, frames: 60, size: "480x270" }));

test("the package grows the desktop's people, as files that the validator accepts", async () => {
  const visitor = await host.visitor();
  await visitor.page.goto(`${host.site}people/index.js`);
  const grown = await visitor.page.evaluate(async () => {
    const people = new (await import(location.href)).People();
    const stranger = await people.grow({ seed: 5, index: 3 }, { format: "extra" });
    const refusal = await people.grow({ seed: -1 }).catch((error) => error.message);
    const avatar = await people.grow({ code: stranger.code }, { format: "vrm", triangles: 9000 });
    const files = [stranger, avatar].map(({ bytes }) => new Uint8Array(bytes).toBase64());
    return { files, refusal, code: avatar.code, name: stranger.name };
  });
  const { code, name } = shown("--npc", "5:3");
  assert.deepEqual([grown.code, grown.name], [code, name]);
  assert.match(grown.refusal, /^who: invalid value: integer `-1`/);
  const files = grown.files.map((file) => Buffer.from(file, "base64"));
  assert.deepEqual(files.map((file) => file.includes("VRMC_vrm")), [false, true]);
  await Promise.all(files.map(assertValid));
  await visitor.leave();
});
