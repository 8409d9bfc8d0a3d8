// The controls that walk through a game's line or a search's steps: play, pause, step and scrub.

import { byId, onClick, setAvailable, setText, whenChanged } from "./dom.js";
import { sentenceCase, whole } from "./words.js";

/**
 * What the controls act on.
 *
 * @typedef {object} Track
 * @property {() => number} step
 * @property {(step: number, milliseconds: number, keepsPlaying?: boolean) => void} seek Takes any number.
 * @property {() => void} togglePlay
 */

/** @typedef {{length: number, isIdle: boolean, isPlaying: boolean, pace: number, unit: string}} Playback */

/** In moves a second. */
const speeds = [0.5, 1, 2, 4, 8, 16, 60, 250, 1000, 10_000, 100_000];

/** A long solution starts at a speed that plays it in about this many seconds. */
const longestShow = 30;

/** @param {string} prefix Of the ids. The controls go into the element `player`. @param {Track} track @returns {(playback: Playback) => void} */
export function playerView(prefix, track) {
  const controls = document.importNode(byId("player-controls", HTMLTemplateElement).content, true);
  for (const control of controls.querySelectorAll("[id]")) control.id = prefix + control.id;
  byId(prefix + "player", HTMLElement).append(controls);
  const scrub = byId(prefix + "scrub", HTMLInputElement);
  const speed = byId(prefix + "speed", HTMLSelectElement);
  const toggle = byId(prefix + "play", HTMLButtonElement);
  let frame = 0;
  let jumpMilliseconds = 0;

  const jump = (/** @type {number} */ step) => track.seek(step, jumpMilliseconds);

  speed.append(...speeds.map((rate) => new Option(`${rate < 1000 ? rate : `${rate / 1000}k`}/s`, String(rate))));
  scrub.addEventListener("input", () => jump(scrub.valueAsNumber));
  onClick(prefix + "first", () => jump(0));
  onClick(prefix + "back", () => jump(track.step() - 1));
  onClick(prefix + "forward", () => jump(track.step() + 1));
  onClick(prefix + "last", () => jump(Infinity));
  onClick(prefix + "play", () => track.togglePlay());

  const suggestSpeed = whenChanged((/** @type {number | undefined} */ rate) => (speed.value = String(rate)));

  const runClock = whenChanged((/** @type {boolean} */ isPlaying) => {
    let due = 0.5;
    let before = performance.now();
    const tick = () => {
      frame = requestAnimationFrame(tick);
      const now = performance.now();
      const rate = Number(speed.value);
      // A tab that was hidden goes on from where it was.
      due += (Math.min(now - before, 250) / 1000) * rate;
      before = now;
      if (due >= 1) track.seek(track.step() + Math.floor(due), rate > 16 ? 0 : 850 / rate, true);
      due %= 1;
    };
    cancelAnimationFrame(frame);
    if (isPlaying) frame = requestAnimationFrame(tick);
    toggle.classList.toggle("playing", isPlaying);
    toggle.ariaLabel = toggle.title = isPlaying ? "Pause" : "Play";
  });

  const label = whenChanged((/** @type {string} */ unit) => {
    for (const [id, text] of [["back", `Previous ${unit}`], ["forward", `Next ${unit}`], ["speed", `Speed, in ${unit}s a second`]]) {
      Object.assign(byId(prefix + id, HTMLElement), { ariaLabel: text, title: text });
    }
    scrub.ariaLabel = `Place among the ${unit}s`;
  });

  return ({ length, isIdle, isPlaying, pace, unit }) => {
    const step = track.step();
    jumpMilliseconds = 600 / pace;
    label(unit);
    suggestSpeed(speeds.find((rate) => rate >= Math.max(pace, length / longestShow)) ?? speeds.at(-1));
    runClock(isPlaying);
    for (const id of ["first", "back"]) setAvailable(prefix + id, !isIdle && step > 0);
    for (const id of ["forward", "last"]) setAvailable(prefix + id, !isIdle && step < length);
    setAvailable(prefix + "play", !isIdle);
    scrub.disabled = isIdle;
    scrub.max = String(length);
    scrub.value = String(step);
    // A screen reader on the slider would otherwise read out every move of a playback.
    if (!isPlaying) scrub.ariaValueText = `${sentenceCase(unit)} ${whole(step)} of ${whole(length)}`;
    setText(prefix + "position", `${whole(step)} / ${whole(length)}`);
  };
}
