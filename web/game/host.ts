// All that the game asks of the page, as `src/platform/browser/page.rs` declares it. A worker calls only `panicked`.
import { SAVES, download, droppedMods, filesUnder, removeFile, storeChanges } from "./files";
import { type Choice, element, hideBanner, liftCover, showBanner, showFailure } from "./overlay";

export { askToPaste, copy, maySound, rumble, setFullScreen, takeFullScreenExit, takePasted } from "./devices";
export { chooseFiles, takeDropped } from "./drops";
export { download, fileSize, filesUnder, readFile, removeFile, writeFile } from "./files";
export { postWork, replaceWorker, workerCount } from "./workers";

const MOST_WARNINGS = 6;

let hasLostContext = false;
let panic: string | undefined;
/** Those from before the first frame, or `undefined` after it. */
let warnings: string[] | undefined = [];

export const canvas = (): HTMLCanvasElement => element("game");
/** What a link starts with. */
export const site = (): string => location.origin + location.pathname;
export const random = (): bigint => crypto.getRandomValues(new BigUint64Array(1))[0];

/** Makes the canvas's context, and gives whether that worked. */
export function openContext(): boolean {
  canvas().addEventListener("webglcontextlost", (event) => {
    // This asks for another.
    event.preventDefault();
    hasLostContext = true;
    showBanner("context", "The browser has reset its graphics. The game goes on as soon as they are back.", [["Reload", () => location.reload()]]);
  });
  canvas().addEventListener("webglcontextrestored", () => hideBanner("context"));
  // The scene has its own multisampled target.
  return canvas().getContext("webgl2", { alpha: false, antialias: false, powerPreference: "high-performance" }) !== null;
}

/** Whether the context has been lost since this was last asked. */
export function takeContextLoss(): boolean {
  const wasLost = hasLostContext;
  hasLostContext = false;
  return wasLost;
}

/** Warnings from before the first frame are shown, since the game has no screen for them yet. */
export function report(level: string, message: string): void {
  console[level === "note" ? "info" : "warn"](message);
  warnings?.push(message);
}

/** Shows the game, whose first picture is ready. */
export function reveal(): void {
  performance.mark("first-picture");
  liftCover();
  if (warnings?.length) {
    showBanner("warnings", warnings.slice(0, MOST_WARNINGS).join("\n"));
  }
  warnings = undefined;
}

/** The game has stopped, by an error or at the end of its `frames`. */
export function end(error?: string): void {
  if (error === undefined) {
    showBanner("end", "The run that this link asked for is over.", [["Play", () => location.assign(site())]]);
  } else {
    fail("The game cannot go on.", error);
  }
}

export function panicked(message: string): void {
  panic = message;
  if (typeof document !== "undefined") {
    fail("A bug has stopped the game. Your saves are safe.", message);
  }
}

export const lastPanic = (): string | undefined => panic;

/** Shows a failure, with the ways out that there are. */
export function fail(headline: string, cause: string): void {
  const removeMods = async (): Promise<void> => {
    droppedMods().forEach(removeFile);
    await storeChanges();
    location.reload();
  };
  const choices: (Choice | false)[] = [
    location.search ? ["Start the usual way", () => location.assign(site())] : ["Try again", () => location.reload()],
    filesUnder(SAVES).length > 0 && ["Download my saves", () => download(SAVES)],
    droppedMods().length > 0 && ["Remove added mods", removeMods],
  ];
  showFailure(headline, cause, choices.filter((choice) => choice !== false));
}
