// What a program that uses three-vrm counts on.
import * as THREE from "three";
import { expect, farthestMove, meshes, named, placeOf, portrait, vertices, whole } from "./measure.mjs";

/** @typedef {import("./measure.mjs").Stage} Stage */
/** @typedef {import("@pixiv/three-vrm").VRM} VRM */

const STEP = 1 / 60;

/**
 * The avatar, with its arms lowered.
 * @param {Stage} stage
 * @returns {Promise<VRM>}
 */
async function load(stage) {
  /** @type {VRM} */
  const vrm = (await stage.load("avatar.vrm")).userData.vrm;
  expect(vrm?.meta.metaVersion === "1", "it is a VRM 1.0");
  vrm.humanoid.getNormalizedBoneNode("leftUpperArm")?.rotateZ(-1.25);
  vrm.humanoid.getNormalizedBoneNode("rightUpperArm")?.rotateZ(1.25);
  vrm.update(STEP);
  return vrm;
}

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function itBlinksTalksAndFeels(stage) {
  const vrm = await load(stage);
  const { scene, expressionManager: expressions } = vrm;
  expect(expressions && Object.keys(expressions.presetExpressionMap).length === 18, "it has all 18 presets");
  expect(expressions.getExpression("jawOpen") && Object.keys(expressions.customExpressionMap).length >= 52, "it has the 52 shapes");
  const still = vertices(scene, "body");
  const least = { blink: 0.006, aa: 0.012, ih: 0.002, ou: 0.004, ee: 0.003, oh: 0.006, happy: 0.004, angry: 0.002, sad: 0.002, relaxed: 0.001, surprised: 0.008 };
  for (const [name, metres] of Object.entries(least)) {
    expressions.setValue(name, 1);
    vrm.update(STEP);
    const move = farthestMove(still, vertices(scene, "body"));
    expect(move > metres && move < 0.04, `${name} moves the face, and not by ${move} m`);
    stage.draw("vrm-faces", scene, portrait(scene));
    expressions.setValue(name, 0);
  }
}

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function itLooks(stage) {
  const vrm = await load(stage);
  const { scene, lookAt } = vrm;
  expect(lookAt, "it has a gaze");
  const eye = placeOf(scene, "LeftEye");
  const still = vertices(scene, "face");
  const ahead = eye.clone().setZ(eye.z + 0.02);
  const distances = still.map((point) => (point.distanceTo(eye) < 0.02 ? point.distanceTo(ahead) : Infinity));
  const pupil = distances.indexOf(Math.min(...distances));
  for (const [x, y] of [[0.35, 0], [-0.35, 0], [0, 0.25], [0, -0.25]]) {
    const way = new THREE.Vector3(x, y, 1).normalize();
    lookAt.lookAt(eye.clone().addScaledVector(way, 10));
    vrm.update(STEP);
    const turn = new THREE.Quaternion().setFromUnitVectors(
      still[pupil].clone().sub(eye).normalize(),
      vertices(scene, "face")[pupil].sub(eye).normalize(),
    );
    const miss = THREE.MathUtils.radToDeg(new THREE.Vector3(0, 0, 1).applyQuaternion(turn).angleTo(way));
    expect(miss < 4, `the eye turns to ${x}, ${y}, and does not miss by ${miss} degrees`);
    stage.draw("vrm-gaze", scene, portrait(scene));
  }
}

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function itsHairAndSkirtSwingAndSettle(stage) {
  const vrm = await load(stage);
  const { scene } = vrm;
  const run = (/** @type {number} */ steps, /** @type {number} */ speed) => {
    for (let step = 0; step < steps; step++) {
      scene.translateX(speed * STEP).updateMatrixWorld(true);
      vrm.update(STEP);
    }
  };
  const shape = (/** @type {string} */ part) => vertices(scene, part).map((point) => point.sub(scene.position));
  const still = { ponytail: shape("ponytail"), day_dress: shape("day_dress") };
  for (const [steps, speed, least, most] of [[60, 0, 0, 0.005], [12, 2, 0.02, 0.4], [240, 0, 0, 0.005]]) {
    run(steps, speed);
    for (const [part, before] of Object.entries(still)) {
      const move = farthestMove(before, shape(part));
      expect(move >= least && move < most, `at ${speed} m/s the ${part} moves ${least} to ${most} m, and not ${move}`);
    }
    stage.draw("vrm-springs", scene, { ...whole(0), at: placeOf(scene, "Hips").setY(0.92) });
  }
  for (const side of /** @type {const} */ (["left", "right"])) {
    vrm.humanoid.getNormalizedBoneNode(`${side}UpperLeg`)?.rotateX(-1.5);
    vrm.humanoid.getNormalizedBoneNode(`${side}LowerLeg`)?.rotateX(1.5);
  }
  run(120, 0);
  stage.draw("vrm-springs", scene, { ...whole(50), at: placeOf(scene, "Hips").setY(0.92) });
}

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function itsHelperBonesFollow(stage) {
  const vrm = await load(stage);
  const turn = (/** @type {string} */ name) => named(vrm.scene, name).getWorldQuaternion(new THREE.Quaternion());
  expect(meshes(vrm.scene).length > 0 && turn("LeftUpperArmTwist").angleTo(turn("LeftUpperArm")) < 0.01, "the shoulder's helper swings");
  vrm.humanoid.getNormalizedBoneNode("leftUpperArm")?.rotateX(1);
  vrm.humanoid.getNormalizedBoneNode("leftHand")?.rotateX(1);
  vrm.update(STEP);
  expect(Math.abs(turn("LeftUpperArmTwist").angleTo(turn("LeftUpperArm")) - 1) < 0.01, "it does not twist");
  expect(Math.abs(turn("LeftLowerArmTwist").angleTo(turn("LeftLowerArm")) - 0.5) < 0.01, "the forearm's takes half the hand's twist");
}
