// Loads the game and starts it.
import instantiate, { play, withoutPerson, workerFailed, workerReplied } from "#bindings/flaneur.js";
import { compile } from "../compile";
import { watchDevices } from "./devices";
import { receive, watchDrops } from "./drops";
import { openFiles } from "./files";
import { canvas, fail, lastPanic, openContext, site } from "./host";
import { showProgress } from "./overlay";
import { startWorkers } from "./workers";

/** Set by `build.mjs`. */
declare const MODULE_FILE: string;
declare const MODULE_BYTES: number;

/** How much of the bar the download takes. */
const DOWNLOAD_SHARE = 0.8;
/** A module with one SIMD instruction in it. */
const SIMD_TEST = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

/** Saved people, paintings and the collection. */
const WORTH_KEEPING = /^saves\/(people\/|drafts\/|mods\/painted_|progress\.ron)/;

let persistence: Promise<boolean> | undefined;

function onStored(path: string): void {
  // Once the player has changed whoever a link gave them, a reload must find their work and not the link's person.
  if (path === "saves/last.ron") {
    const query = withoutPerson(location.search);
    history.replaceState(null, "", query ? `?${query}` : site());
  } else if (WORTH_KEEPING.test(path)) {
    // This asks the browser never to clear the saves by itself. Firefox puts it to the player, so it is asked once.
    persistence ??= navigator.storage?.persist?.();
  }
}

async function load(): Promise<void> {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  const module = await compile(new URL(MODULE_FILE, import.meta.url), (bytes) =>
    showProgress((DOWNLOAD_SHARE * bytes) / MODULE_BYTES, `Loading ${megabytes(bytes)} of ${megabytes(MODULE_BYTES)} MB`),
  );
  showProgress(0.9, "Growing people");
  await Promise.all([instantiate({ module_or_path: module }), startWorkers(module, { workerReplied, workerFailed })]);
}

async function main(): Promise<void> {
  const opening = openFiles(onStored);
  const hasSimd = globalThis.WebAssembly?.validate(Uint8Array.from(atob(SIMD_TEST), (letter) => letter.charCodeAt(0)));
  if (!openContext()) {
    await opening;
    return fail("Flaneur needs WebGL2, and this browser does not offer it.", "Turn on hardware acceleration in its settings, or try a current Chrome, Edge, Firefox or Safari.");
  } else if (!hasSimd || typeof DecompressionStream === "undefined") {
    await opening;
    return fail("This browser is too old for Flaneur.", "It needs WebAssembly with SIMD, which Chrome, Edge, Firefox and Safari have had since 2023.");
  }
  watchDevices(canvas(), receive);
  watchDrops();
  try {
    await Promise.all([opening, load()]);
  } catch (error) {
    return fail("The game could not be loaded.", (error as Error).message);
  }
  try {
    play(location.search);
  } catch (error) {
    if (!lastPanic()) {
      fail(location.search ? "There is something wrong with this link." : "The game could not start.", (error as Error).message);
    }
  }
}

void main();
