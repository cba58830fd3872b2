// What winit, gilrs and kira leave to the page: the browser's own keys, the clipboard, leave to make sound, and rumble.
import { hideBanner, showBanner } from "./overlay";

/** F5 is not among them, since it saves. */
const BROWSER_KEYS = ["F11", "F12"];
/** With Ctrl or Cmd, all others are the browser's. */
const GAME_SHORTCUTS = ["a", "s", "y", "z"];

let pasted: string | undefined;
let hasBeenPressed = false;
const soundContexts: AudioContext[] = [];

// Safari starts sound only from within an input's handler, so each context is noted as kira makes it.
// This runs before the bindings do, since they import it.
if (typeof AudioContext !== "undefined") {
  globalThis.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      soundContexts.push(this);
    }
  };
}

/** `onFiles` is given files that are pasted, as a card is from a chat. */
export function watchDevices(canvas: HTMLCanvasElement, onFiles: (files: File[]) => void): void {
  canvas.addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (isShortcut ? GAME_SHORTCUTS.includes(event.key.toLowerCase()) : !BROWSER_KEYS.includes(event.key)) {
      event.preventDefault();
    }
  });
  for (const kind of ["wheel", "contextmenu"]) {
    canvas.addEventListener(kind, (event) => event.preventDefault(), { passive: false });
  }
  for (const kind of ["keydown", "pointerup"]) {
    addEventListener(kind, () => {
      hasBeenPressed = true;
      soundContexts.filter((context) => context.state === "suspended").forEach((context) => void context.resume());
    });
  }
  document.addEventListener("visibilitychange", () => {
    soundContexts.forEach((context) => void (document.hidden ? context.suspend() : context.resume()));
  });
  addEventListener("paste", ({ clipboardData }) => {
    hideBanner("paste");
    if (clipboardData?.files.length) {
      onFiles([...clipboardData.files]);
    } else {
      pasted = clipboardData?.getData("text/plain");
    }
  });
}

export const maySound = (): boolean => navigator.userActivation?.hasBeenActive ?? hasBeenPressed;

/** If the browser refuses, the text is shown to be copied from there. */
export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    hideBanner("copy");
  } catch {
    showBanner("copy", `This browser did not let the game copy. Here is the text:\n${text}`, [["Copy", () => void copy(text)]]);
  }
}

export async function askToPaste(): Promise<void> {
  try {
    pasted = await navigator.clipboard.readText();
  } catch {
    showBanner("paste", "This browser did not let the game read the clipboard. Press Ctrl+V, or Cmd+V on a Mac.");
  }
}

export function takePasted(): string | undefined {
  const text = pasted;
  pasted = undefined;
  return text;
}

/** `strength` is from 0 to 1. */
export function rumble(strength: number, seconds: number): void {
  for (const pad of navigator.getGamepads?.() ?? []) {
    pad?.vibrationActuator?.playEffect("dual-rumble", { duration: 1000 * seconds, strongMagnitude: strength }).catch(() => {});
  }
}
