// Runs Khronos's glTF validator on each file named, prints its errors and warnings, and exits 1 if there are any.
// @ts-check
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

/** @typedef {{severity: number, code: string, message: string, pointer?: string}} Issue */

const WARNING = 1;

/**
 * @param {string[]} files
 * @returns {Promise<void>}
 */
async function main(files) {
  for (const file of files) {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
    /** @type {Issue[]} */
    const faults = issues.messages.filter((/** @type {Issue} */ issue) => issue.severity <= WARNING);
    for (const { code, pointer, message } of faults.slice(0, 20)) {
      console.log(`${file}: ${pointer}: ${code}: ${message}`);
      process.exitCode = 1;
    }
    console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  }
}

main(process.argv.slice(2));
