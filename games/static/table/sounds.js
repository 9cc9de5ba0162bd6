// The table's sounds, which are made here from plain tones, and their switch.

const VOLUME = 0.16;
const [G4, C5, E5, G5, C6] = [392, 523.25, 659.25, 783.99, 1046.5];

const toggle = document.getElementById("sounds");
let audio;

/** Sound one note. It starts `at` seconds from now, and may slide to another pitch. */
function note(pitch, at, seconds, { type = "sine", loud = 1, attack = 0.005, slideTo = pitch } = {}) {
  const start = audio.currentTime + at;
  const tone = new OscillatorNode(audio, { type });
  const swell = new GainNode(audio, { gain: 0 });
  tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(slideTo, start + seconds);
  swell.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME * loud, start + attack);
  swell.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(swell).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

function bell(pitch, at) {
  note(pitch, at, 0.7);
  note(pitch * 2.76, at, 0.2, { loud: 0.2 });
}

/** Blow a call of [pitch, seconds]. A post horn has only the natural notes of one key. */
function horn(...call) {
  let at = 0;
  for (const [pitch, seconds] of call) {
    [0.7, 0.35, 0.18, 0.07].forEach((loud, n) => note(pitch * (n + 1), at, seconds * 1.7, { loud, attack: 0.03 }));
    at += seconds;
  }
}

const SOUNDS = {
  turn: () => [G5, C6].forEach((pitch, n) => bell(pitch, n * 0.13)),
  card: () => note(900, 0, 0.06, { type: "triangle", loud: 0.6, slideTo: 220 }),
  house: () => note(260, 0.17, 0.1, { slideTo: 130 }),
  close: () => horn([G4, 0.11], [C5, 0.11], [E5, 0.11], [G5, 0.34]),
  chat: () => [0, 0.09].forEach((at) => note(E5, at, 0.08, { loud: 0.6, slideTo: C6 })),
  clock: () => [C6, G5, C6, G5].forEach((pitch, n) => note(pitch, n * 0.22, 0.05, { type: "triangle" })),
  win: () => horn([G4, 0.12], [G4, 0.12], [C5, 0.26], [G4, 0.12], [C5, 0.12], [E5, 0.26], [C5, 0.12], [E5, 0.12], [G5, 0.6]),
};

// A browser lets a page make a sound only once it has been pressed.
function wake() {
  if (!toggle.checked || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function sound(name) {
  if (toggle.checked && audio?.state === "running") SOUNDS[name]();
}

function readSwitch() {
  toggle.checked = localStorage.getItem("sounds") !== "off";
}

toggle.addEventListener("change", () => {
  localStorage.setItem("sounds", toggle.checked ? "on" : "off");
  wake();
  if (toggle.checked) audio?.resume().then(() => sound("turn"));
});
addEventListener("storage", readSwitch);
// Opening the sound device takes a moment, which the press itself must not wait for.
for (const name of ["click", "keydown"]) addEventListener(name, () => setTimeout(wake, audio ? 0 : 50));
readSwitch();
toggle.closest("[hidden]").hidden = false;
