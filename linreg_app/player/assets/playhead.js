// Which step is on show, and the clock that moves it.

import { positionOf } from "./reel.js";

// The first steps carry the lesson, so playback starts slowly and gathers pace (frames a second).
const FIRST_PACE = 2.5;
const GAIN = 0.4;
const LONGEST_SECONDS = 10;

const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export class Playhead {
  step = 0;
  moment = 0;
  /** The step that the student chose, which may still be on its way from Python; or "play". */
  chosen = "play";
  playing = false;
  /** While the charts and the buttons are all off screen, as when a phone is scrolled to the settings, the clock waits. */
  watched = true;
  speed = 1;
  keptOnly = false;
  reels = [];
  timeline = [0];
  #position = 0;
  #request = 0;

  constructor({ onMove, onChoose }) {
    this.onMove = onMove;
    this.onChoose = onChoose;
  }

  get last() {
    return this.timeline.at(-1);
  }

  get position() {
    return positionOf(this.timeline, this.step);
  }

  /** With no Python to send other steps, `keptOnly` stops at none that the current run has no frame for. */
  load(reels, keptOnly = false) {
    Object.assign(this, { reels, keptOnly });
    const steps = [...new Set(reels.flatMap((reel) => [...reel.kept.step]))].sort((a, b) => a - b);
    this.timeline = keptOnly ? steps.filter((step) => reels.at(-1).has(step)) : steps;
  }

  /** Start where Python asks, without telling it back. */
  cue(step) {
    this.#halt();
    this.chosen = step === "play" ? step : Math.min(step, this.last);
    const still = step === "play" && prefersStill.matches;
    this.#show(still ? this.last : 0);
    if (step !== "play") this.catchUp();
    else if (!still) this.#run();
  }

  showWhole() {
    this.#halt();
    this.chosen = "play";
    this.#show(this.last);
  }

  play() {
    if (this.step >= this.last) this.#show(0);
    this.#choose("play");
    this.#run();
  }

  pause() {
    this.seek(this.step);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  restart() {
    const wasPlaying = this.playing;
    this.seek(0);
    if (wasPlaying) this.play();
  }

  seek(step) {
    this.#halt();
    const wanted = Math.max(0, Math.min(step, this.last));
    this.#choose(this.keptOnly ? this.#nearestKept(wanted) : wanted);
    this.catchUp();
  }

  /** A true iteration at a time, or a kept frame at a time. */
  stepBy(change) {
    const from = this.chosen === "play" ? this.step : this.chosen;
    this.seek(this.keptOnly ? (this.timeline[this.position + change] ?? from) : from + change);
  }

  #nearestKept(step) {
    const position = positionOf(this.timeline, step);
    const [before, after = Infinity] = this.timeline.slice(position, position + 2);
    return step - before <= after - step ? before : after;
  }

  /** Show the chosen step if its frame is here. */
  catchUp() {
    const { chosen } = this;
    if (chosen === "play") return;
    const kept = this.timeline[positionOf(this.timeline, chosen)] === chosen;
    this.#show(kept || this.reels.every((reel) => reel.has(chosen)) ? chosen : this.step);
  }

  #choose(step) {
    this.chosen = step;
    this.onChoose(step);
  }

  #show(step, moment = step) {
    this.step = step;
    this.moment = moment;
    this.onMove();
  }

  #halt() {
    cancelAnimationFrame(this.#request);
    this.playing = false;
  }

  #run() {
    this.#halt();
    this.playing = this.last > 0;
    this.#position = this.position;
    let before = null;
    const tick = (now) => {
      // A tab that was hidden carries on from where it was.
      if (this.watched) this.#advance(Math.min(now - (before ?? now), 100) / 1000);
      before = now;
      if (this.playing) this.#request = requestAnimationFrame(tick);
    };
    this.#request = requestAnimationFrame(tick);
    this.onMove();
  }

  #advance(seconds) {
    const { timeline } = this;
    const fastest = Math.max(30, timeline.length / LONGEST_SECONDS);
    this.#position += seconds * this.speed * Math.min(fastest, FIRST_PACE + GAIN * this.#position);
    const whole = Math.floor(this.#position);
    if (whole >= timeline.length - 1) {
      this.playing = false;
      this.#show(this.last);
      return;
    }
    const share = prefersStill.matches ? 0 : this.#position - whole;
    const moment = timeline[whole] + share * (timeline[whole + 1] - timeline[whole]);
    this.#show(Math.max(this.step, timeline[whole]), Math.max(this.step, moment));
  }
}
