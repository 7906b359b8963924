// Quiet sounds, made here so that no file ships, and a light vibration with some of them.

/** @import { Piles } from "./shapes.js" */

import { device } from "./device.js";
import { hiddenIn } from "./layout.js";

/** @typedef {[at: number, hertz: number, seconds: number, loudness: number]} Note */

const RESTS_AFTER_MS = 8000;

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  move: [[0, 210, 0.07, 0.12]],
  turn: [[0.06, 620, 0.06, 0.05]],
  draw: Array.from({ length: 10 }, (_, card) => [0.032 * card, 250 + 12 * card, 0.04, 0.06]),
  run: [523, 659, 784].map((hertz, place) => [0.07 * place, hertz, 0.3, 0.05]),
  win: [523, 659, 784, 1047, 1319].map((hertz, place) => [0.5 + 0.12 * place, hertz, 0.8, 0.06]),
};

/** @type {Record<string, number[]>} */
const VIBRATIONS = { move: [6], draw: [10], run: [12, 60, 12], win: [20, 80, 20, 80, 40] };

/** @type {AudioContext | null} */
let audio = null;
let resting = 0;

// A browser lets a page start its sound only at the end of a press.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, wake, true);
}

/**
 * @param {Piles} before
 * @param {Piles} after
 */
export function soundChange(before, after) {
  const columns = after.columns.map((pile, column) => [before.columns[column], pile]);
  const turned = columns.some(([was, is]) => {
    const first = hiddenIn(is);
    return is[first] && was[first] === null;
  });
  if (after.finished.length > before.finished.length) sound("run");
  else if (after.draws < before.draws) sound("draw");
  else if (columns.some(([was, is]) => was.length !== is.length)) sound("move");
  if (turned) sound("turn");
}

/** @param {string} name */
export function sound(name) {
  if (!audio || !device.sound || document.hidden) return;
  wake();
  if (name in VIBRATIONS) navigator.vibrate?.(VIBRATIONS[name]);
  for (const [at, hertz, seconds, loudness] of SOUNDS[name]) {
    const start = audio.currentTime + at;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

/** It rests again after a silence, since it keeps a phone's speaker powered. */
function wake() {
  if (!device.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  // With no speaker it fails, and the game goes on in silence.
  if (audio.state !== "running") audio.resume().catch(() => {});
  clearTimeout(resting);
  resting = setTimeout(() => audio?.suspend().catch(() => {}), RESTS_AFTER_MS);
}
