// What a program that uses plain three.js counts on.
import * as THREE from "three";
import { expect, lowest, meshes, named, placeOf, portrait, pose, whole } from "./measure.mjs";

/** @typedef {import("./measure.mjs").Stage} Stage */

const { findByName } = THREE.AnimationClip;

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function aSmileLastsThroughAWalk(stage) {
  const { scene, animations } = await stage.load("plain.glb");
  expect(new Set(meshes(scene).map((mesh) => mesh.material)).size <= 4, "there are at most 4 materials");
  const faces = meshes(scene).filter((mesh) => mesh.morphTargetDictionary?.smile !== undefined);
  const weights = (/** @type {string} */ shape) =>
    faces.map((mesh) => mesh.morphTargetInfluences?.[mesh.morphTargetDictionary?.[shape] ?? -1] ?? 0);
  expect(faces.length >= 2, "the body and the face have shapes");
  for (const { morphTargetInfluences, morphTargetDictionary } of faces) {
    Object.assign(morphTargetInfluences ?? [], { [morphTargetDictionary?.smile ?? -1]: 1 });
  }
  for (const [clip, share, turn] of /** @type {const} */ ([["walk", 0, 25], ["walk", 0.5, 90], ["run", 0.4, 160]])) {
    pose(scene, findByName(animations, clip), share);
    expect(weights("smile").every((weight) => weight === 1), `${clip} leaves the smile alone`);
    stage.draw("three", scene, whole(turn));
  }
  pose(scene, findByName(animations, "laugh"), 0.4);
  expect(weights("mouthSmileLeft").every((weight) => weight > 0.3), "a laugh acts with the face");
  stage.draw("three", scene, portrait(scene));
}

/**
 * Plays a clip in Mixamo's names, and checks that it stands on the floor with its arms outside its body.
 * @param {Stage} stage
 * @param {THREE.AnimationClip | null} clip
 * @param {string} picture
 * @returns {Promise<void>}
 */
export async function playsInMixamoNames(stage, clip, picture) {
  const { scene } = await stage.load("prefixed.glb");
  const joint = (/** @type {string} */ name) => placeOf(scene, `mixamorig${name}`);
  expect(Math.abs(joint("LeftHand").y - joint("LeftArm").y) < 0.005, "the arms rest level");
  stage.draw(picture, scene, { ...whole(0), aspect: 1 });
  for (const [share, turn] of [[0.1, 20], [0.35, 90], [0.6, 200], [0.85, -40]]) {
    pose(scene, clip, share);
    const floor = lowest(scene);
    expect(Math.abs(floor) < 0.05, `a foot is on the floor, and not at ${floor} m`);
    expect(joint("LeftForeArm").distanceTo(joint("Spine1")) > 0.12, "the arms are outside the body");
    expect(joint("Head").y > joint("Hips").y + 0.3, "the head is above the hips");
    stage.draw(picture, scene, { ...whole(turn), at: joint("Hips").setY(0.92) });
  }
}

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function aTallerPersonsClipPlaysByNameAlone(stage) {
  const [{ animations }, { scene }] = [await stage.load("other.glb"), await stage.load("prefixed.glb")];
  const wave = findByName(animations, "wave");
  pose(scene, wave, 0.5);
  expect(placeOf(scene, "mixamorigRightHand").y > placeOf(scene, "mixamorigRightArm").y, "the hand is up");
  await playsInMixamoNames(stage, wave, "mixamo-names");
}

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function aCrowdSharesOneFileOfClips(stage) {
  const { people } = await stage.json("crowd/manifest.json");
  const { animations } = await stage.load("crowd/clips.glb");
  const crowd = new THREE.Group();
  for (const [index, { file, clips }] of people.entries()) {
    const { scene } = await stage.load(`crowd/${file}`);
    expect(meshes(scene).length === 1 && named(scene, "body"), `${file} is one draw`);
    pose(scene, findByName(animations, clips.walk.name), (0.37 * index) % 1);
    const floor = lowest(scene);
    expect(Math.abs(floor) < 0.03, `${file} walks on the floor, and not at ${floor} m`);
    crowd.add(scene.translateX(0.7 * (index - 0.5 * (people.length - 1))).rotateY(0.4));
  }
  stage.draw("crowd", crowd, { ...whole(0), span: 2.2, aspect: people.length / 3 });
}
