// Draws panels, and sets them side by side as pictures.
import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

/** Pixels. */
const HEIGHT = 640;
const BACKGROUND = "#aab4bd";
/** Degrees. */
const FIELD_OF_VIEW = 16;

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const scene = new THREE.Scene();
scene.background = new THREE.Color(BACKGROUND);
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 64 }).texture;
scene.environmentIntensity = 0.6;
const sun = new THREE.DirectionalLight(0xfff1e0, 1.8);
scene.add(sun);

/** @type {Map<string, HTMLCanvasElement>} */
const pictures = new Map();

/**
 * @param {string} name
 * @param {HTMLCanvasElement} panel
 * @returns {void}
 */
export function addPanel(name, panel) {
  const old = pictures.get(name);
  const picture = Object.assign(document.createElement("canvas"), { width: (old?.width ?? 0) + panel.width, height: HEIGHT });
  const pen = picture.getContext("2d");
  Object.assign(pen ?? {}, { fillStyle: BACKGROUND });
  pen?.fillRect(0, 0, picture.width, HEIGHT);
  if (old) pen?.drawImage(old, 0, 0);
  pen?.drawImage(panel, old?.width ?? 0, 0);
  pictures.set(name, picture);
}

/** @type {import("../checks/measure.mjs").Stage["draw"]} */
export function draw(name, object, { at, span, turn = 0, aspect = 1 }) {
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, aspect);
  const distance = (0.5 * span) / Math.tan(THREE.MathUtils.degToRad(0.5 * FIELD_OF_VIEW));
  camera.position.setFromSphericalCoords(distance, 1.53, THREE.MathUtils.degToRad(turn)).add(at);
  camera.lookAt(at);
  sun.position.setFromSphericalCoords(1, 0.9, THREE.MathUtils.degToRad(turn - 35));
  object.traverse((child) => (child.frustumCulled = false));
  renderer.setSize(Math.round(HEIGHT * aspect), HEIGHT);
  renderer.render(scene.add(object), camera);
  scene.remove(object);
  addPanel(name, renderer.domElement);
}

/**
 * Each picture's name, and a data URL of its PNG.
 * @returns {[string, string][]}
 */
export function drawn() {
  return Array.from(pictures, ([name, picture]) => [name, picture.toDataURL()]);
}
