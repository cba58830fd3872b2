// Makes one of Flaneur's people talk, with its clips for the body and its shapes for the face.
import { type AnimationAction, AnimationMixer, type Camera, MathUtils, Mesh, type Object3D, Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

const SPEAKING = ["explain", "tell a tale", "make a point"];
const LISTENING = ["at ease", "nod", "clasp hands"];
export const CLIPS = [...SPEAKING, ...LISTENING];

/** The letters that each viseme stands for, which is near enough for the eye. */
const VISEMES = { aa: "a", E: "e", I: "iy", O: "o", U: "uw", PP: "bmp", FF: "fv", DD: "dt", kk: "cgkq", nn: "ln", RR: "r", SS: "sxz" };
const LETTERS_A_SECOND = 12;
/** Seconds of silence after a line. */
const PAUSE = 1.2;

const anyOf = (names: string[]): string => names[Math.floor(Math.random() * names.length)];

export class Talker {
  readonly #file: GLTF;
  readonly #mixer: AnimationMixer;
  readonly #head: Object3D;
  /** Shapes of one name act together, on every mesh that has them. */
  readonly #meshes: Mesh[] = [];
  readonly #weights = new Map<string, number>();
  readonly #bubble = Object.assign(document.createElement("div"), { className: "bubble", hidden: true });
  readonly #name: HTMLElement;
  #action: AnimationAction | undefined;
  #line = "";
  #spoken = Infinity;
  #untilBlink = 0;

  constructor(file: GLTF, name: string) {
    this.#file = file;
    this.#mixer = new AnimationMixer(file.scene);
    this.#head = file.scene.getObjectByName("Head") ?? file.scene;
    this.#name = Object.assign(document.createElement("b"), { textContent: name });
    file.scene.traverse((part) => {
      if (part instanceof Mesh) {
        Object.assign(part, { castShadow: true, receiveShadow: true, frustumCulled: false });
        this.#meshes.push(part);
      }
    });
    document.body.append(this.#bubble);
    this.#play("idle");
  }

  get isQuiet(): boolean {
    return this.#spoken > this.#line.length / LETTERS_A_SECOND + PAUSE;
  }

  say(line: string): void {
    [this.#line, this.#spoken] = [line.toLowerCase(), 0];
    this.#bubble.replaceChildren(this.#name, line);
    this.#play(anyOf(SPEAKING));
  }

  listen(): void {
    this.#play(anyOf(LISTENING));
  }

  update(seconds: number, camera: Camera): void {
    this.#mixer.update(seconds);
    this.#spoken += seconds;
    const letter = this.#line[Math.floor(this.#spoken * LETTERS_A_SECOND)] ?? " ";
    for (const [viseme, letters] of Object.entries(VISEMES)) {
      this.#shape(`viseme_${viseme}`, letters.includes(letter) ? 0.85 : 0, seconds);
    }
    this.#untilBlink = this.#untilBlink < -0.12 ? 2 + 3 * Math.random() : this.#untilBlink - seconds;
    for (const side of ["Left", "Right"]) {
      this.#shape(`eyeBlink${side}`, Number(this.#untilBlink < 0), seconds);
      this.#shape(`mouthSmile${side}`, this.isQuiet ? 0.35 : 0.15, seconds);
    }

    const { x, y, z } = this.#head.getWorldPosition(new Vector3()).add({ x: 0, y: 0.32, z: 0 }).project(camera);
    this.#bubble.hidden = this.isQuiet || z > 1;
    this.#bubble.style.translate = `clamp(4px, ${50 + 50 * x}vw - 50%, 100vw - 100% - 4px) max(4px, ${50 - 50 * y}vh - 100%)`;
  }

  #play(clip: string): void {
    const action = this.#mixer.clipAction(this.#file.animations.find(({ name }) => name === clip) ?? this.#file.animations[0]);
    if (action !== this.#action) {
      action.reset().play();
      this.#action?.crossFadeTo(action, 0.5);
      this.#action = action;
    }
  }

  /** Eases a shape toward a weight. */
  #shape(name: string, goal: number, seconds: number): void {
    const weight = MathUtils.damp(this.#weights.get(name) ?? 0, goal, 25, seconds);
    this.#weights.set(name, weight);
    for (const { morphTargetDictionary: names, morphTargetInfluences: weights } of this.#meshes) {
      if (names && weights && name in names) {
        weights[names[name]] = weight;
      }
    }
  }
}
