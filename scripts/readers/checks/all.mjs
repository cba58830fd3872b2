// The checks that need no browser, and how any check is run.
import { aCrowdSharesOneFileOfClips, aSmileLastsThroughAWalk, aTallerPersonsClipPlaysByNameAlone } from "./three.mjs";
import * as vrm from "./vrm.mjs";

/** @typedef {import("./measure.mjs").Stage} Stage */
/** @typedef {Record<string, (stage: Stage) => Promise<void>>} Checks */

/** @type {Checks} */
export const CHECKS = { aSmileLastsThroughAWalk, aTallerPersonsClipPlaysByNameAlone, aCrowdSharesOneFileOfClips, ...vrm };

/**
 * Prints a line for each check, and tells whether all held. A reader's own warning counts against one.
 * @param {Checks} checks
 * @param {Stage} stage
 * @returns {Promise<boolean>}
 */
export async function runAll(checks, stage) {
  let allHeld = true;
  for (const [name, check] of Object.entries(checks)) {
    /** @type {unknown[]} */
    const faults = [];
    console.warn = console.error = (...words) => faults.push(words.join(" "));
    await check(stage).catch((error) => faults.push(error));
    console.log(faults.length > 0 ? `FAILED ${name}: ${faults.join("; ")}` : `ok ${name}`);
    allHeld &&= faults.length === 0;
  }
  return allHeld;
}
