// Short sounds, made on the spot, and the button that turns them off.

import { byId } from "./dom.mjs";

const KEY = "crazy-eights sound";
// Each note is `[semitones above middle C, start, length]`, in seconds.
const TUNES = {
  play: [[-5, 0, 0.06]],
  draw: [[-12, 0, 0.05]],
  hand: [0, 4, 7].map((note, place) => [12 + note, 0.1 * place, 0.3]),
  game: [0, 4, 7, 12, 7, 12, 16].map((note, place) => [12 + note, 0.12 * place, place < 6 ? 0.25 : 1.1]),
  lost: [4, 0].map((note, place) => [note, 0.2 * place, 0.35]),
};

let audio; // a browser allows it only after a press
let isOn = true;
try {
  isOn = localStorage.getItem(KEY) !== "off";
} catch {
  // Saving a game reports that storage is blocked.
}
byId("sound").setAttribute("aria-pressed", isOn);

export function toggleSound() {
  byId("sound").setAttribute("aria-pressed", (isOn = !isOn));
  try {
    localStorage.setItem(KEY, isOn ? "on" : "off");
  } catch {
    // The choice then lasts for this visit.
  }
}

addEventListener("click", ({ isTrusted }) => isTrusted && wake(), true);
addEventListener("keydown", wake, true);

function wake() {
  if (isOn && globalThis.AudioContext) (audio ??= new AudioContext()).resume().catch(() => {});
}

export function sound(name) {
  for (const [note, start, length] of isOn && audio?.state === "running" ? TUNES[name] : []) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 261.6 * 2 ** (note / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
