// Runs the checks that need no browser on the files in a folder, and exits 1 if any fails.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { CHECKS, runAll } from "./checks/all.mjs";

const [folder] = process.argv.slice(2);
// Node decodes no pictures, and the loader expects a browser's global.
Object.assign(globalThis, { self: globalThis });
const loader = new GLTFLoader()
  .register(() => ({ name: "blank textures", loadTexture: async () => new Texture() }))
  .register((parser) => new VRMLoaderPlugin(parser));

const allHeld = await runAll(CHECKS, {
  load: async (file) => loader.parseAsync(new Uint8Array(await readFile(join(folder, file))).buffer, ""),
  json: async (file) => JSON.parse(await readFile(join(folder, file), "utf8")),
  draw: () => {},
});
process.exitCode = allHeld ? 0 : 1;
