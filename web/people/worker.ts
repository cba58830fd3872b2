// The worker behind `People`.
import instantiate, { grow } from "#bindings/flaneur_people_js.js";
import { compile } from "../compile";
import type { Answer } from "./index";

const ready = compile(new URL("./people.bin", import.meta.url)).then((module) => instantiate({ module_or_path: module }));

onmessage = async ({ data: [who, options] }: MessageEvent<string[]>) => {
  let isReady = false;
  try {
    await ready;
    isReady = true;
    const grown = grow(who, options);
    const { code, name, age, warnings } = grown;
    const bytes = grown.bytes.buffer as ArrayBuffer;
    grown.free();
    postMessage({ person: { bytes, code, name, age, warnings } } satisfies Answer, { transfer: [bytes] });
  } catch (error) {
    const isFatal = !isReady || error instanceof WebAssembly.RuntimeError;
    postMessage({ error: (error as Error).message, isFatal } satisfies Answer);
  }
};
