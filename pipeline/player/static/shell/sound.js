/** @file Small chimes, synthesised so that there is nothing to download. */

import { soundIsOn } from "./settings.js";

/** Each sound's notes, in semitones from the C above middle C. */
const TUNES = {
  tap: [0],
  tick: [-5],
  good: [4, 7],
  great: [4, 7, 12, 16],
  bad: [-14, -17],
  win: [0, 4, 7, 12, 7, 12, 16],
  end: [7, 4, 0],
};
const PENTATONIC = [0, 2, 4, 7, 9];
const C5_HZ = 523.25;
const NOTE_SECONDS = 0.075;

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {keyof typeof TUNES} name
 * @param {number} [step] Steps up the scale, so that a growing word can climb.
 */
export function chime(name, step = 0) {
  // Browsers refuse to play, and complain, before the player has touched the page.
  if (!soundIsOn() || !window.AudioContext || navigator.userActivation?.hasBeenActive === false)
    return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  const lift = 12 * Math.floor(Math.min(step, 10) / 5) + PENTATONIC[Math.min(step, 10) % 5];
  for (const [index, semitones] of TUNES[name].entries()) {
    note(audio, C5_HZ * 2 ** ((semitones + lift) / 12), audio.currentTime + index * NOTE_SECONDS);
  }
}

/** @param {AudioContext} context @param {number} frequency @param {number} start */
function note(context, frequency, start) {
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(0.08, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.22);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(start + 0.25);
}
