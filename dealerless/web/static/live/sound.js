// An optional chime for when the others are waiting for this player.

import { BarButton } from "@/parts/dialog.js";
import { readKept, useKept } from "@/parts/kept.js";
import { html, useEffect } from "@/ui.js";

const NOTES_HERTZ = [660, 880];
const NOTE_SECONDS = 0.12;
const QUIET_MILLISECONDS = 3000;

/** @type {AudioContext | undefined} */
let audio;
let lastCalled = 0;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  for (const [at, frequency] of NOTES_HERTZ.entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  }
}

/** It sounds when a wait ends, and not for each move of one turn. @param {string} call */
export function useChime(call) {
  useEffect(() => {
    if (!call) return;
    if (readKept("sound") && Date.now() - lastCalled > QUIET_MILLISECONDS) chime();
    return () => {
      lastCalled = Date.now();
    };
  }, [call]);
}

export function SoundSwitch() {
  const [isOn, setOn] = useKept("sound", false);
  const toggle = () => {
    setOn(!isOn);
    if (!isOn) chime(); // a browser lets sound begin only with a click
  };
  return html`<${BarButton} icon=${isOn ? "bell" : "bellOff"} label="Sound" aria-pressed=${isOn}
    tone=${isOn ? "good" : ""} title="Chime when it is your move" onClick=${toggle} />`;
}
