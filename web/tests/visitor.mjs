// Serves target/web from a folder of a plain host, and visits it in Chromium with a simulated pad.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import validator from "gltf-validator";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const root = join(import.meta.dirname, "../..");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** The standard mapping's order. */
const BUTTONS = "A B X Y LB RB LT RT Back Start L3 R3 Up Down Left Right".split(" ");
const PATIENCE = 180_000;

/** Pictures and downloads are left here. */
export const results = join(root, "target/web-tests");
mkdirSync(results, { recursive: true });

/** Runs the desktop game, and gives what it prints. */
export const desktop = (...args) => execFileSync(process.env.FLANEUR, args, { cwd: results, encoding: "utf8" });

export async function assertValid(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  assert.deepEqual(issues.messages.filter((issue) => issue.severity === 0), []);
}

export async function start(flags = []) {
  const server = createServer((request, response) => {
    if (request.url === "/favicon.ico") return response.writeHead(204).end();
    const name = new URL(request.url, "http://localhost").pathname.replace(/^\/flaneur\//, "") || "index.html";
    const file = join(root, "target/web", name);
    response.writeHead(existsSync(file) ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(existsSync(file) ? readFileSync(file) : "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags],
  });
  const site = `http://127.0.0.1:${server.address().port}/flaneur/`;
  return {
    site,
    /** Someone with a fresh profile. */
    async visitor(options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const profile = await browser.newContext({ viewport: { width: 640, height: 360 }, permissions, ...options });
      profile.setDefaultTimeout(PATIENCE);
      await profile.addInitScript(plugPad, BUTTONS.length + 1);
      return new Visitor(site, await profile.newPage());
    },
    /** A failed test leaves its page running, which would slow the rest. */
    dismissAll: () => Promise.all(browser.contexts().map((profile) => profile.close())),
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

function plugPad(count) {
  const buttons = Array.from({ length: count }, () => ({ pressed: false, touched: false, value: 0 }));
  window.pad = { id: "Simulated pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => (window.isPadPlugged ? [window.pad] : []);
  window.frames_ = async (frames) => {
    while (frames-- > 0) await new Promise(requestAnimationFrame);
  };
}

export class Visitor {
  /** Errors and warnings from the console, which include WebGL's. */
  complaints = [];
  #downloads = [];

  constructor(site, page) {
    Object.assign(this, { site, page });
    // The software driver remarks on its own speed, and on each read of a picture, which is meant to stall.
    const isComplaint = (message) => ["error", "warning"].includes(message.type()) && !/Driver Message \(OpenGL, Performance|READ-usage/.test(message.text());
    page.on("console", (message) => isComplaint(message) && this.complaints.push(message.text()));
    page.on("pageerror", (error) => this.complaints.push(error.stack));
    page.on("download", (download) => this.#downloads.push(download));
  }

  /** Opens an address, and waits for the first picture. */
  async open(address = "") {
    await this.page.goto(new URL(address, this.site).href);
    await this.#loaded();
  }

  async reload() {
    await this.page.reload();
    await this.#loaded();
  }

  async #loaded() {
    await this.page.waitForSelector("#cover.lifted, #choices button", { state: "attached" });
    assert.equal(await this.page.locator("#choices button").count(), 0, await this.page.textContent("#status"));
  }

  frames(count) {
    return this.page.evaluate((frames) => window.frames_(frames), count);
  }

  /** Presses and lets go of each of the pad's buttons in turn. */
  async press(names) {
    await this.page.evaluate(async (indices) => {
      if (!window.isPadPlugged) {
        window.isPadPlugged = true;
        await window.frames_(2);
      }
      for (const index of indices) {
        for (const pressed of [true, false]) {
          Object.assign(window.pad.buttons[index], { pressed, value: Number(pressed) });
          await window.frames_(1);
        }
      }
      await window.frames_(1);
    }, names.split(" ").map((name) => BUTTONS.indexOf(name)));
  }

  /** Waits for `get` to give something, and gives that. */
  async until(get) {
    for (const began = Date.now(); Date.now() - began < PATIENCE; await this.page.waitForTimeout(200)) {
      const value = await get();
      if (value) return value;
    }
    await this.picture("timed-out");
    assert.fail(`waited in vain for ${get}\n${this.complaints.join("\n")}`);
  }

  /** The next download's name, bytes and place on the disk. */
  async download() {
    const download = await this.until(() => this.#downloads.shift());
    const name = download.suggestedFilename();
    const path = join(results, name);
    await download.saveAs(path);
    return { name, path, bytes: readFileSync(path) };
  }

  /** Chooses a row of "Links and files", counting from 0, in the creator or the street. */
  async chooseFromFiles(row) {
    await this.page.keyboard.press("Escape");
    await this.press(`Up A ${"Down ".repeat(row)}A`);
  }

  /** The link to the player, or with `row` 0 to the street, as the menu copies it. The creator's focus must be on its sections. */
  async link(row = 1) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.chooseFromFiles(row);
    return this.until(() => this.clipboard());
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The text of each file in the browser's store, by its path. */
  stored() {
    return this.page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await done(indexedDB.open("flaneur"))).transaction("files").objectStore("files");
      const [paths, contents] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      return Object.fromEntries(paths.map((path, index) => [path, new TextDecoder().decode(contents[index])]));
    });
  }

  /** Drags files or folders from the disk onto the page. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  picture(name) {
    return this.page.screenshot({ path: join(results, `${name}.png`) });
  }

  /** Leaves, and checks that the console had no complaint. */
  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.complaints, []);
  }
}

/** How far two PNGs are apart: the mean difference of a channel, from 0 to 255, and the share of pixels that are 32 or more apart. */
export function difference(first, second) {
  const [a, b] = [first, second].map((bytes) => PNG.sync.read(bytes).data);
  assert.equal(a.length, b.length);
  let [sum, far] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    const gaps = [0, 1, 2].map((channel) => Math.abs(a[at + channel] - b[at + channel]));
    sum += (gaps[0] + gaps[1] + gaps[2]) / 3;
    far += Number(Math.max(...gaps) >= 32);
  }
  return { mean: (4 * sum) / a.length, far: (4 * far) / a.length };
}

/** Plays some steps in the browser and on the desktop, and asserts that both end in one state and one picture. */
export async function assertSameAsDesktop(host, name, options) {
  const all = (place) => ({ size: "640x360", quality: "low", ...options, screenshot: `${name}-${place}.png`, stats: `${name}-${place}.json` });
  const visitor = await host.visitor();
  await visitor.page.goto(`${host.site}?${new URLSearchParams(all("browser"))}`);
  const [picture, stats] = [await visitor.download(), await visitor.download()];
  await visitor.leave();
  desktop("play", ...Object.entries(all("desktop")).map(([key, value]) => `--${key}=${value}`));
  const [here, there] = [stats.bytes, readFileSync(join(results, `${name}-desktop.json`))].map((bytes) => JSON.parse(bytes));
  const gap = difference(picture.bytes, readFileSync(join(results, `${name}-desktop.png`)));
  console.log(`${name}: ${here.state_hash} and ${there.state_hash}; pictures ${gap.mean.toFixed(2)} of 255 apart, ${(100 * gap.far).toFixed(2)}% far`);
  assert.equal(here.state_hash, there.state_hash);
  assert.equal(here.failed_remeshes, 0);
  assert.ok(gap.mean < 3 && gap.far < 0.02);
}
