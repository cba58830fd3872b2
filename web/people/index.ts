/** A random person; a stranger from the street of a seed, counting from 0; or the person in a share code. */
export type Who = { seed: number; index?: number } | { code: string };

/** What file to make. Each is the same as the option of `flaneur export`. */
export interface Options {
  /** `"glb"` has a face that can act, and is the default. `"extra"` is a `.glb` of one mesh and one material, for crowds. */
  format?: "glb" | "vrm" | "extra";
  /** The joints' names and axes. The default is `"humanoid"`, as Godot and VRM have it. */
  rig?: "humanoid" | "mixamo" | "mixamorig";
  /** At most this many. */
  triangles?: number;
  /** Clips besides `idle`, `walk` and `run`, such as `"wave"`. */
  clips?: string[];
}

export interface Person {
  /** Binary glTF, as `GLTFLoader.parseAsync` takes it. */
  bytes: ArrayBuffer;
  /** Their share code, which the game opens too. */
  code: string;
  /** Empty unless they are a stranger from a street. */
  name: string;
  /** In years. */
  age: number;
  /** What a code names that this version lacks, and so leaves out. */
  warnings: string[];
}

/** @internal */
export type Answer = { person: Person } | { error: string; isFatal: boolean };

/** One worker, which grows people in the order that they are asked for. Make several to use several cores. */
export class People {
  #worker: Worker | undefined;
  #isClosed = false;
  #queue: Promise<unknown> = Promise.resolve();
  #abort: (error: Error) => void = () => {};

  /** The same `who` always gives the same person. It rejects with an `Error` that names what is wrong. */
  grow(who: Who, options: Options = {}): Promise<Person> {
    const request = [JSON.stringify(who ?? {}), JSON.stringify(options)];
    const person = this.#queue.then(() => this.#ask(request));
    this.#queue = person.catch(() => {});
    return person;
  }

  /** Ends the worker, and frees its memory. All that is still being grown is rejected. */
  close(): void {
    this.#isClosed = true;
    this.#stop(new Error("closed"));
  }

  #ask(request: string[]): Promise<Person> {
    if (this.#isClosed) {
      throw new Error("closed");
    }
    const worker = (this.#worker ??= new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      this.#abort = reject;
      worker.onerror = (event) => this.#stop(new Error(event.message || "the worker could not be started"));
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ("person" in data) {
          resolve(data.person);
        } else if (data.isFatal) {
          this.#stop(new Error(data.error));
        } else {
          reject(new Error(data.error));
        }
      };
      worker.postMessage(request);
    });
  }

  #stop(error: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#abort(error);
  }
}
