// Short tones, made on the spot. Each is [pitch in Hz, start, length], in seconds.
import { settings } from "./ui.js";

const TONES = {
  tile: [[1400, 0, 0.03], [420, 0, 0.06]],
  call: [[587, 0, 0.12], [784, 0.1, 0.2]],
  turn: [[880, 0, 0.15]],
  right: [[659, 0, 0.1], [988, 0.09, 0.2]],
  wrong: [[196, 0, 0.25]],
  win: [[523, 0, 0.15], [659, 0.12, 0.15], [784, 0.24, 0.15], [1047, 0.36, 0.4]],
};
let audio;

// A browser lets sound begin only in answer to a touch or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => settings.sound && (audio ??= new AudioContext()).resume(), true);
}

export function sound(name) {
  if (!settings.sound || audio?.state !== "running") return;
  for (const [frequency, delay, length] of TONES[name]) {
    const [tone, volume, start] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio), audio.currentTime + delay];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
