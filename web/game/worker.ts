// One of the workers that grow people.
import { initSync, work } from "#bindings/flaneur.js";
import { lastPanic } from "./host";
import type { Answer, Order } from "./workers";

const answer = (message: Answer, transfer: Transferable[] = []): void => postMessage(message, { transfer });

onmessage = ({ data }: MessageEvent<Order>) => {
  if (!("kind" in data)) {
    initSync({ module: data });
    return answer("ready");
  }
  try {
    const reply = work(data.kind, data.message);
    answer({ reply }, [reply.buffer]);
  } catch (error) {
    answer({ failure: lastPanic() ?? (error as Error).message });
  }
};
