// Bundles the game's page, the package and its example into target/web. `scripts/web` makes the bindings first.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 8e6;
const bindings = "../target/web-bindings";
const site = "../target/web";
process.chdir(import.meta.dirname);
rmSync(site, { recursive: true, force: true });
mkdirSync(join(site, "people"), { recursive: true });

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  alias: { "flaneur-host": "./game/host.ts" },
  logLevel: "warning",
  // wasm-bindgen repeats the host's key for each function that it imports as it is.
  logOverride: { "duplicate-object-key": "silent" },
};

/**
 * Gives the name of the bundle. It has a hash in it, so that no cache can mix two versions of the game.
 * @param {string} entry
 * @param {Record<string, string | number>} constants
 */
function bundle(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const { metafile } = buildSync({
    ...common,
    entryPoints: [entry],
    entryNames: "[name]-[hash]",
    outdir: site,
    external: ["flaneur-people"],
    define,
    metafile: true,
  });
  return basename(Object.keys(metafile.outputs)[0]);
}

/**
 * Copies a page, with each `{name}` replaced.
 * @param {string} from
 * @param {string} to
 * @param {Record<string, string>} names
 */
function page(from, to, names) {
  const html = readFileSync(from, "utf8").replaceAll(/\{(\w+)\}/g, (whole, name) => names[name] ?? whole);
  writeFileSync(join(site, to), html);
}

/**
 * A module is served compressed, since few hosts compress WebAssembly. Its ending is one that none takes for an encoding.
 * @param {string} name
 */
const compressed = (name) => readFileSync(join(bindings, `${name}_bg.wasm.gz`));

const game = compressed("flaneur");
const moduleFile = `game-${createHash("sha256").update(game).digest("hex").slice(0, 8)}.bin`;
writeFileSync(join(site, moduleFile), game);
const constants = { MODULE_FILE: moduleFile, MODULE_BYTES: game.length, WORKER_FILE: bundle("game/worker.ts") };
page("game/index.html", "index.html", { script: bundle("game/main.ts", constants), style: bundle("game/style.css") });
page("example/index.html", "example.html", { script: bundle("example/example.ts") });

const people = join(site, "people");
writeFileSync(join(people, "people.bin"), compressed("flaneur_people_js"));
buildSync({ ...common, entryPoints: ["people/index.ts", "people/worker.ts"], outdir: people, minify: false });
const declare = ["--declaration", "--emitDeclarationOnly", "--stripInternal", "--skipLibCheck", "--target", "es2022"];
execFileSync("tsc", ["people/index.ts", "--outDir", people, "--moduleResolution", "bundler", "--module", "esnext", ...declare], {
  stdio: "inherit",
});
const version = /^version = "(.*)"/m.exec(readFileSync("../Cargo.toml", "utf8"))?.[1];
const manifest = { ...JSON.parse(readFileSync("people/package.json", "utf8")), version };
writeFileSync(join(people, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
for (const file of ["people/README.md", "../LICENSE-APACHE", "../LICENSE-MIT"]) {
  copyFileSync(file, join(people, basename(file)));
}

const files = readdirSync(site, { recursive: true, encoding: "utf8" }).map((file) => join(site, file));
const sizes = files.filter((file) => statSync(file).isFile()).map((file) => gzipSync(readFileSync(file)).length);
const total = sizes.reduce((sum, size) => sum + size);
console.log(`target/web is ${(total / 1e6).toFixed(2)} MB compressed, and the game's module ${(game.length / 1e6).toFixed(2)} MB`);
if (total > MOST_BYTES) {
  console.error(`error: that is over the limit of ${MOST_BYTES / 1e6} MB`);
  process.exitCode = 1;
}
