// Runs every check in Chromium on the files in one folder, saves their pictures in another, and exits 1 if any fails.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [files, pictures] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=no-user-gesture-required"],
});
const page = await browser.newPage();
// Every request is answered from the disk.
await page.route("**", (route) => {
  const { pathname } = new URL(route.request().url());
  const path = pathname.startsWith("/files/") ? join(files, pathname.slice(7)) : join(import.meta.dirname, pathname);
  return route.fulfill(existsSync(path) ? { path } : { status: 404 });
});
page.on("console", (message) => message.type() === "log" && console.log(message.text()));
await page.goto("http://localhost/page/index.html");
/** @type {{allHeld: boolean, drawn: [string, string][]}} */
const { allHeld, drawn } = await page.evaluate(
  async ([script, hasMixamoClip]) => (await import(String(script))).run(hasMixamoClip),
  ["./main.mjs", existsSync(join(files, "mixamo.fbx"))],
);
for (const [name, url] of drawn) {
  writeFileSync(join(pictures, `${name}.png`), url.split(",")[1], "base64");
}
await browser.close();
process.exitCode = allHeld ? 0 : 1;
