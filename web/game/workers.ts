// The workers that grow people. Each is another copy of the game's module; the game decides who does what.

/** Set by `build.mjs`. */
declare const WORKER_FILE: string;

/** What a worker is sent: the module first, and then orders. */
export type Order = WebAssembly.Module | { kind: string; message: Uint8Array };
/** What it sends: `"ready"` first, and then a reply or the cause of a failure. */
export type Answer = "ready" | { reply: Uint8Array } | { failure: string };

interface Listener {
  workerReplied(index: number, reply: Uint8Array): void;
  workerFailed(index: number, cause: string): void;
}

/** Each takes about 200 MB once it has grown people close up. */
const MOST_WORKERS = 4;

const workers: Worker[] = [];
let module: WebAssembly.Module;
let listener: Listener;

export const workerCount = (): number => Math.min(Math.max(navigator.hardwareConcurrency - 1 || 0, 2), MOST_WORKERS);

/** Resolves once all are ready, since a worker cannot start while the page is busy. */
export async function startWorkers(compiled: WebAssembly.Module, game: Listener): Promise<void> {
  [module, listener] = [compiled, game];
  await Promise.all(Array.from({ length: workerCount() }, (_, index) => start(index)));
}

function start(index: number): Promise<void> {
  const worker = (workers[index] = new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" }));
  worker.postMessage(module satisfies Order);
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message || "a worker could not be started"));
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (data === "ready") {
        resolve();
      } else if ("reply" in data) {
        listener.workerReplied(index, data.reply);
      } else {
        listener.workerFailed(index, data.failure);
      }
    };
  });
}

export function postWork(index: number, kind: string, view: Uint8Array): void {
  const message = view.slice();
  workers[index].postMessage({ kind, message } satisfies Order, [message.buffer]);
}

export function replaceWorker(index: number): void {
  workers[index].terminate();
  // The next order fails, and so brings another try.
  start(index).catch((error: Error) => {
    const fail = () => queueMicrotask(() => listener.workerFailed(index, error.message));
    workers[index].postMessage = fail;
    fail();
  });
}
