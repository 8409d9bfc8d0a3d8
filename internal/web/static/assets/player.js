// The controls that walk through a game's line: play, pause, step and scrub.

import { byId, onClick, setAvailable, setText, whenChanged } from "./dom.js";
import { whole } from "./words.js";

/** @import { Controller } from "./controller.js" */
/** @import { Model } from "./types.js" */

/** In moves a second. */
const speeds = [0.5, 1, 2, 4, 8, 16, 60, 250, 1000, 10_000, 100_000];

/** A long solution starts at a speed that plays it in about this many seconds. */
const longestShow = 30;

/** @param {Controller} controller @returns {(model: Model) => void} */
export function playerView(controller) {
  const scrub = byId("scrub", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const toggle = byId("play", HTMLButtonElement);
  let frame = 0;

  const stepNow = () => controller.model.history.game?.step ?? 0;
  const jump = (/** @type {number} */ step) => controller.seek(step, 600 / controller.model.scene.pace);

  speed.append(...speeds.map((rate) => new Option(`${rate < 1000 ? rate : `${rate / 1000}k`}/s`, String(rate))));
  scrub.addEventListener("input", () => jump(scrub.valueAsNumber));
  onClick("first", () => jump(0));
  onClick("back", () => jump(stepNow() - 1));
  onClick("forward", () => jump(stepNow() + 1));
  onClick("last", () => jump(Infinity));
  onClick("play", () => controller.togglePlay());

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
      if (due >= 1) controller.seek(stepNow() + Math.floor(due), rate > 16 ? 0 : 850 / rate, true);
      due %= 1;
    };
    cancelAnimationFrame(frame);
    if (isPlaying) frame = requestAnimationFrame(tick);
    toggle.classList.toggle("playing", isPlaying);
    toggle.ariaLabel = toggle.title = isPlaying ? "Pause" : "Play";
  });

  return ({ scene, history: { game }, isPlaying, task }) => {
    const [step, length] = [game?.step ?? 0, game?.moves.length ?? 0];
    const isIdle = length === 0 || task?.kind === "solve" || task?.kind === "hint";
    suggestSpeed(speeds.find((rate) => rate >= Math.max(scene.pace, length / longestShow)) ?? speeds.at(-1));
    runClock(isPlaying);
    for (const id of ["first", "back"]) setAvailable(id, !isIdle && step > 0);
    for (const id of ["forward", "last"]) setAvailable(id, !isIdle && step < length);
    setAvailable("play", !isIdle);
    scrub.disabled = isIdle;
    scrub.max = String(length);
    scrub.value = String(step);
    // A screen reader on the slider would otherwise read out every move of a playback.
    if (!isPlaying) scrub.ariaValueText = `Move ${whole(step)} of ${whole(length)}`;
    setText("position", `${whole(step)} / ${whole(length)}`);
  };
}
