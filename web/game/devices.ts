// What winit, gilrs and kira leave to the page: the browser's own keys, the clipboard, leave to make sound, rumble and full screen.
import { hideBanner, showBanner } from "./overlay";

/** F5 is not among them, since it saves. */
const BROWSER_KEYS = ["F11", "F12"];
/** With Ctrl or Cmd, all others are the browser's. */
const GAME_SHORTCUTS = ["a", "s", "y", "z"];

/** The rate that cpal asks for. */
const SAMPLE_RATE = 48_000;

let pasted: string | undefined;
let hasBeenPressed = false;
let sound: AudioContext | undefined;
let hasLeftFullScreen = false;

// Safari starts sound only from within an input's handler. So the context is made there, and kira is given that one.
// This runs before the bindings do, since they import it.
if (typeof AudioContext !== "undefined") {
  const original = AudioContext;
  globalThis.AudioContext = new Proxy(original, {
    construct: (_, [options]) => (sound = sound?.sampleRate === options?.sampleRate && sound ? sound : new original(options)),
  });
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
      if (maySound() && sound?.state !== "running") {
        void (sound ?? new AudioContext({ sampleRate: SAMPLE_RATE })).resume();
      }
    });
  }
  document.addEventListener("visibilitychange", () => void (document.hidden ? sound?.suspend() : sound?.resume()));
  document.addEventListener("fullscreenchange", () => (hasLeftFullScreen = !document.fullscreenElement));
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

/** It is the whole page that fills the screen, so that its banners still show. */
export async function setFullScreen(isFull: boolean): Promise<void> {
  try {
    await (isFull ? document.documentElement.requestFullscreen() : document.fullscreenElement && document.exitFullscreen());
  } catch {
    hasLeftFullScreen = true;
  }
}

/** Whether the browser has ended or refused full screen since this was last asked. */
export function takeFullScreenExit(): boolean {
  const hasLeft = hasLeftFullScreen;
  hasLeftFullScreen = false;
  return hasLeft;
}
