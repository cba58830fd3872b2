// TalkingHead, with its own settings, is given a person and something to say.
import { TalkingHead } from "@met4citizen/talkinghead";
import { expect } from "../checks/measure.mjs";
import { addPanel } from "./studio.mjs";

/** Milliseconds. */
const FRAME = 40;

/** @returns {Promise<void>} */
export async function talkingHeadSpeaks() {
  // It moves at random, and a check must not.
  let state = 7;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const head = new TalkingHead(document.getElementById("avatar"), { lipsyncModules: ["en"], lipsyncLang: "en" });
  await head.showAvatar({ url: "/files/talking.glb", body: "F" });
  // Its clock is stepped here, since a software renderer draws a few frames a second.
  const render = head.render.bind(head);
  window.requestAnimationFrame = () => 0;
  head.render = () => {};
  const run = (/** @type {number} */ frames, watch = () => {}) => {
    for (let frame = 0; frame < frames; frame++) {
      head.animate(head.animTimeLast + FRAME);
      watch();
    }
  };
  const photograph = () => {
    render();
    addPanel("talking-head", head.renderer.domElement);
  };
  run(60);
  photograph();
  const height = (/** @type {string} */ name) => head.armature.getObjectByName(name).matrixWorld.elements[13];
  expect(Math.abs(Math.min(height("LeftToeBase"), height("RightToeBase"))) < 0.06, "the feet are on the floor");
  expect(height("LeftHand") < height("LeftArm") - 0.1, "the arms are down");

  // Its own lights are bright enough to bleach any skin.
  head.setLighting({ lightAmbientIntensity: 0.2, lightDirectIntensity: 4 });
  head.setView("upper");
  head.playGesture("thumbup", 2);
  run(40);
  photograph();
  head.setView("head");
  head.setMood("happy");
  run(80);
  const words = ["father", "moves", "far", "apart"];
  head.speakAudio({
    audio: head.audioCtx.createBuffer(1, 30 * 22050, 22050),
    words,
    wtimes: words.map((_, index) => 600 * index),
    wdurations: words.map(() => 550),
  });
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const shown = new Set();
  run(80, () => {
    for (const viseme of ["viseme_aa", "viseme_PP", "viseme_U"]) {
      const { ms: weights, is: indices } = head.mtAvatar[viseme];
      if (!shown.has(viseme) && weights.length >= 2 && weights[0][indices[0]] > 0.45) {
        shown.add(viseme);
        photograph();
      }
    }
  });
  expect(shown.size === 3, `the mouth makes three visemes, and not only ${[...shown].join(", ")}`);
}
