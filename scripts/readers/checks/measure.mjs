// Measures what three.js would draw. Lengths are metres.
import * as THREE from "three";

/**
 * Where the checks run.
 * @typedef {object} Stage
 * @property {(file: string) => Promise<import("three/addons/loaders/GLTFLoader.js").GLTF>} load
 * @property {(file: string) => Promise<any>} json
 * @property {(picture: string, object: THREE.Object3D, view: View) => void} draw Adds a panel to a picture.
 */

/**
 * The point looked at, the metres seen from top to bottom, the degrees round from the front, and the panel's width over its height.
 * @typedef {{at: THREE.Vector3, span: number, turn?: number, aspect?: number}} View
 */

/**
 * @param {unknown} holds
 * @param {string} claim
 * @returns {asserts holds}
 */
export function expect(holds, claim) {
  if (!holds) throw new Error(`expected that ${claim}`);
}

/**
 * @param {THREE.Object3D} object
 * @returns {THREE.SkinnedMesh[]}
 */
export function meshes(object) {
  /** @type {THREE.SkinnedMesh[]} */
  const found = [];
  object.traverse((child) => child instanceof THREE.SkinnedMesh && found.push(child));
  return found;
}

/**
 * @param {THREE.Object3D} object
 * @param {string} name
 * @returns {THREE.Object3D}
 */
export function named(object, name) {
  const found = object.getObjectByName(name);
  expect(found, `there is a ${name}`);
  return found;
}

/**
 * @param {THREE.Object3D} object
 * @param {string} name
 * @returns {THREE.Vector3}
 */
export function placeOf(object, name) {
  return named(object, name).getWorldPosition(new THREE.Vector3());
}

/**
 * Every vertex of a part, morphed and skinned, in the world.
 * @param {THREE.Object3D} scene
 * @param {string} [part]
 * @returns {THREE.Vector3[]}
 */
export function vertices(scene, part) {
  scene.updateMatrixWorld(true);
  return meshes(part ? named(scene, part) : scene).flatMap((mesh) =>
    Array.from({ length: mesh.geometry.attributes.position.count }, (_, index) =>
      mesh.getVertexPosition(index, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld),
    ),
  );
}

/**
 * @param {THREE.Vector3[]} before
 * @param {THREE.Vector3[]} after
 * @returns {number}
 */
export function farthestMove(before, after) {
  return before.reduce((most, point, index) => Math.max(most, point.distanceTo(after[index])), 0);
}

/**
 * The height of the lowest vertex.
 * @param {THREE.Object3D} scene
 * @returns {number}
 */
export function lowest(scene) {
  return vertices(scene).reduce((least, point) => Math.min(least, point.y), Infinity);
}

/**
 * Poses a scene at a share of the way through a clip.
 * @param {THREE.Object3D} scene
 * @param {THREE.AnimationClip | null} clip
 * @param {number} share
 * @returns {void}
 */
export function pose(scene, clip, share) {
  expect(clip, "the clip exists");
  const unbound = clip.tracks.filter(
    (track) => !THREE.PropertyBinding.findNode(scene, THREE.PropertyBinding.parseTrackName(track.name).nodeName),
  );
  expect(unbound.length === 0, `${unbound.map((track) => track.name).join(", ")} bind`);
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(clip).play();
  mixer.update(share * clip.duration);
  scene.updateMatrixWorld(true);
}

/**
 * @param {number} [turn]
 * @returns {View}
 */
export function whole(turn = 25) {
  return { at: new THREE.Vector3(0, 0.92, 0), span: 2, turn, aspect: 0.6 };
}

/**
 * @param {THREE.Object3D} scene
 * @returns {View}
 */
export function portrait(scene) {
  return { at: placeOf(scene, "LeftEye").lerp(placeOf(scene, "RightEye"), 0.5), span: 0.38, turn: 10, aspect: 0.7 };
}
