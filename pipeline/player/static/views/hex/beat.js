/** @file The pause before a machine replies, so that two words are never moving at once. */

import { motionIsReduced } from "../../shell/motion.js";

const BEAT_MS = 650;

export async function beat() {
  if (!motionIsReduced()) await new Promise((done) => setTimeout(done, BEAT_MS));
}
