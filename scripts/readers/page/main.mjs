// The checks, as a browser runs them.
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { CHECKS, runAll } from "../checks/all.mjs";
import { playsInMixamoNames } from "../checks/three.mjs";
import { draw, drawn } from "./studio.mjs";

/**
 * @param {boolean} hasMixamoClip
 * @returns {Promise<{allHeld: boolean, drawn: [string, string][]}>}
 */
export async function run(hasMixamoClip) {
  const checks = { ...CHECKS };
  if (hasMixamoClip) {
    const { animations } = await new FBXLoader().loadAsync("/files/mixamo.fbx");
    checks.aClipFromMixamoPlaysByNameAlone = (stage) => playsInMixamoNames(stage, animations[0], "mixamo-clip");
  }
  // It brings its own three.js, which warns of the first as it loads.
  checks.talkingHeadSpeaks = (await import("./talking-head.mjs")).talkingHeadSpeaks;
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const allHeld = await runAll(checks, {
    load: (file) => loader.loadAsync(`/files/${file}`),
    json: async (file) => (await fetch(`/files/${file}`)).json(),
    draw,
  });
  return { allHeld, drawn: drawn() };
}
