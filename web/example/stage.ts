// A sunlit floor, and a camera that can be dragged round it.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

export interface Stage {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  camera: THREE.PerspectiveCamera;
  draw(): void;
}

export function makeStage(): Stage {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;
  document.body.prepend(renderer.domElement);

  const scene = new THREE.Scene();
  scene.background = new THREE.Color("#c9d6e6");
  scene.fog = new THREE.Fog("#c9d6e6", 8, 22);
  const sun = new THREE.DirectionalLight("#ffeedd", 2.2);
  sun.position.set(-2.5, 4, 7);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.03;
  sun.shadow.radius = 3;
  const rim = new THREE.DirectionalLight("#cfe0ff", 1.6);
  rim.position.set(5, 3, -4);
  const floor = new THREE.Mesh(new THREE.CircleGeometry(60).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial({ color: "#a59c90" }));
  floor.receiveShadow = true;
  scene.add(sun, rim, floor, new THREE.HemisphereLight("#eef2ff", "#dcc8b0", 2));

  const camera = new THREE.PerspectiveCamera(30, 1, 0.2, 100);
  camera.position.set(0, 1.5, 4.9);
  const controls = new OrbitControls(camera, renderer.domElement);
  Object.assign(controls, { minDistance: 1, maxDistance: 12, maxPolarAngle: 1.65, zoomToCursor: true });
  controls.target.set(0, 1.1, 0);
  controls.update();

  const fit = (): void => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.zoom = Math.min(camera.aspect / 1.9, 1);
    camera.updateProjectionMatrix();
  };
  addEventListener("resize", fit);
  fit();
  return { renderer, scene, camera, draw: () => renderer.render(scene, camera) };
}
