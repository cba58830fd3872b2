// Saves that last, files that come and go, and a store that fails.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { desktop, results, start } from "./visitor.mjs";

const host = await start();
afterEach(host.dismissAll);
after(host.stop);

const fixtures = join(import.meta.dirname, "../../tests/fixtures");
const DOWNLOAD_SAVES = 2;
const codeIn = (link) => new URL(link).searchParams.get("character");
const codeOf = (...who) => JSON.parse(desktop("show", "--json", ...who)).code;
const people = (paths) => paths.filter((path) => /people\/.*\.ron$/.test(path));
const paths = async (visitor) => Object.keys(await visitor.stored());

test("saves are downloaded, open on the desktop, and come back into a fresh profile", async () => {
  const maker = await host.visitor();
  await maker.open("?random=11&name=Zoë+%3Cb%3E");
  await maker.press("Back");
  const link = await maker.link();
  await maker.chooseFromFiles(DOWNLOAD_SAVES);
  const zip = await maker.download();
  await maker.leave();
  const files = unzipSync(zip.bytes);
  writeFileSync(join(results, "from-zip.ron"), files[people(Object.keys(files))[0]]);
  assert.equal(codeOf("--character", "from-zip.ron"), codeOf("--random", "11"));

  const later = await host.visitor();
  await later.open();
  await later.drop(zip.path);
  await later.until(async () => people(await paths(later)).length === 1);
  assert.equal(await later.link(), link);
  await later.leave();
});

test("an edit to a link's person is what a reload finds, however soon it comes", async () => {
  const visitor = await host.visitor();
  await visitor.open(`?seed=3&character=${codeOf("--random", "40")}`);
  await visitor.press("Y");
  await visitor.until(() => visitor.page.url().endsWith("/?seed=3"));
  await visitor.press("Y");
  const link = await visitor.link();
  await visitor.reload();
  assert.equal(await visitor.link(), link);
  await visitor.leave();
});

test("two tabs keep both of their people", async () => {
  const first = await host.visitor();
  const second = new first.constructor(host.site, await first.page.context().newPage());
  await second.open("?random=2");
  await first.open("?random=1");
  await first.press("Back");
  await first.until(async () => people(await paths(first)).length === 1);
  await second.press("Back");
  await first.until(async () => people(await paths(first)).length === 2);
  assert.deepEqual(people(await paths(first)).map((path) => path.split("-")[1]), ["1", "2"]);
  assert.deepEqual(second.complaints, []);
  await first.leave();
});

test("a full store is reported, loses nothing, and catches up when there is room", async () => {
  const visitor = await host.visitor();
  const session = await visitor.page.context().newCDPSession(visitor.page);
  const { origin } = new URL(host.site);
  await visitor.open("?random=5");
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Chromium asks again how much room there is only after half a minute.
  await visitor.page.waitForTimeout(31_000);
  await visitor.press("Back");
  await visitor.page.getByText("storage is full").waitFor();
  await visitor.picture("full");
  await visitor.page.getByRole("button", { name: "Download my saves" }).click();
  assert.equal(people(Object.keys(unzipSync((await visitor.download()).bytes))).length, 1);
  assert.deepEqual(people(await paths(visitor)), []);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await visitor.page.getByText("storage is full").waitFor({ state: "detached" });
  assert.equal(people(await paths(visitor)).length, 1);
  await visitor.leave();
});

test("saves outlast a connection that the browser ends", async () => {
  const visitor = await host.visitor();
  await visitor.open("?random=5");
  await visitor.press("Back");
  await visitor.until(async () => people(await paths(visitor)).length === 1);
  const session = await visitor.page.context().newCDPSession(visitor.page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(host.site).origin, storageTypes: "indexeddb" });
  await visitor.press("Y");
  await visitor.until(() => visitor.page.evaluate(async () => (await indexedDB.databases()).length));
  await visitor.until(async () => people(await paths(visitor)).length === 1);
  await visitor.leave();
});

test("with no store at all the game plays, and says that it cannot keep anything", async () => {
  const visitor = await host.visitor();
  await visitor.page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await visitor.open();
  await visitor.page.getByText("will not open its storage").waitFor();
  await visitor.press("Back");
  await visitor.page.getByRole("button", { name: "Download my saves" }).click();
  assert.equal(people(Object.keys(unzipSync((await visitor.download()).bytes))).length, 1);
  assert.equal(await visitor.page.evaluate(() => document.activeElement.id), "game");
  await visitor.leave();
});

test("a card and a photograph download, and the card opens when it is dropped", async () => {
  const maker = await host.visitor();
  await maker.open("?random=8&name=Ines&npcs=0");
  await maker.press("LB LB Down Down A Right Right Right A");
  const card = await maker.download();
  assert.equal(codeOf("--character", card.path), codeOf("--random", "8"));
  await maker.press("Start");
  await maker.page.keyboard.press("p");
  await maker.press("A");
  assert.equal((await maker.download()).name, "photo-1.png");
  assert.deepEqual((await paths(maker)).filter((path) => path.endsWith("png")), []);
  await maker.leave();

  const friend = await host.visitor();
  await friend.open();
  await friend.drop(card.path);
  await friend.until(async () => (await friend.stored())["saves/last.ron"]?.includes("Ines"));
  assert.equal(codeIn(await friend.link()), codeOf("--random", "8"));
  await friend.leave();
});

test("a garment that is painted in the workshop is worn after a reload", async () => {
  const painter = await host.visitor({ viewport: { width: 800, height: 450 } });
  await painter.open("?screen=workshop&quality=low");
  await painter.press("RB RB");
  await painter.page.mouse.move(530, 140);
  await painter.page.mouse.down();
  for (let step = 0; step < 8; step++) {
    await painter.page.mouse.move(530 + 2 * step, 140 + 7 * step);
    await painter.frames(2);
  }
  await painter.page.mouse.up();
  await painter.press("Back");
  await painter.until(async () => (await painter.stored())["saves/last.ron"]?.includes("painted_top_1"));
  await painter.open();
  await painter.picture("painted");
  assert.ok((await paths(painter)).some((path) => path.startsWith("saves/mods/painted_top_1/")));
  await painter.leave();
});

test("mods and clips that are dropped last until they are removed, and a bad one is refused", async () => {
  const visitor = await host.visitor();
  await visitor.open();
  const mods = async () => [...new Set((await paths(visitor)).flatMap((path) => /mods\/dropped-([^/]*)/.exec(path)?.[1] ?? []))].sort();
  writeFileSync(join(results, "broken.zip"), zipSync({ "broken/a.hat.ron": new TextEncoder().encode("(crown: ") }));
  await visitor.drop(join(results, "broken.zip"));
  assert.match(await visitor.until(() => visitor.complaints.shift()), /^dropped\/broken\/a\.hat\.ron:1/);
  await visitor.drop(join(fixtures, "0.1/hat"), join(fixtures, "0.1/painted_top.vpp_pc"), join(fixtures, "kick.bvh"));
  await visitor.until(async () => (await mods()).length === 3);
  assert.deepEqual(await mods(), ["hat", "kick.bvh", "painted_top.vpp_pc"]);

  const items = desktop("list", "items", "--data", join(fixtures, "0.1/painted_top.vpp_pc")).split("\n");
  await visitor.open(`?clip=kick&wear=${items.find((item) => item.startsWith("painted_top"))}`);
  await visitor.picture("modded");
  await visitor.chooseFromFiles(4);
  await visitor.until(async () => (await mods()).length === 0);
  await visitor.leave();
});
