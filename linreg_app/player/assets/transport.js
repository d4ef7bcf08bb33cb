// Play, pause, step, scrub, speed and restart.

import { html, icon, iconButton, setLabel, setText } from "./dom.js";
import { count, fillIn } from "./format.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

export class Transport {
  /** `tell` shows a notice. */
  constructor(playhead, tell) {
    Object.assign(this, { playhead, tell });
    this.buttons = {
      restart: iconButton("restart", "", () => playhead.restart()),
      back: iconButton("back", "", () => playhead.stepBy(-1)),
      play: iconButton("play", "", () => playhead.toggle(), { class: "lp-button lp-square lp-primary" }),
      forward: iconButton("forward", "", () => playhead.stepBy(1)),
    };
    this.scrubber = html("input", {
      type: "range",
      class: "lp-slider lp-scrubber",
      min: 0,
      oninput: () => playhead.seek(playhead.timeline[this.scrubber.valueAsNumber]),
    });
    this.typed = html("input", {
      class: "lp-field lp-step",
      inputmode: "numeric",
      autocomplete: "off",
      onfocus: () => playhead.playing && playhead.pause(),
      onchange: () => this.#goToTyped(),
    });
    this.before = html("span");
    this.after = html("span");
    this.speed = html(
      "select",
      { class: "lp-field", onchange: () => (playhead.speed = Number(this.speed.value)) },
      SPEEDS.map((speed) => html("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
    );
    this.element = html(
      "div",
      { class: "lp-transport" },
      html("div", { class: "lp-buttons" }, Object.values(this.buttons)),
      this.scrubber,
      html("div", { class: "lp-counter" }, this.before, this.typed, this.after),
      this.speed,
    );
  }

  setScene({ text }) {
    this.text = text;
    this.playing = null;
    for (const [name, element] of Object.entries(this.buttons)) setLabel(element, text[name]);
    this.scrubber.setAttribute("aria-label", text.step);
    this.scrubber.max = this.playhead.timeline.length - 1;
    setLabel(this.typed, text.go_to);
    setLabel(this.speed, text.speed);
    const last = count(this.playhead.last);
    this.typed.style.width = `${Math.max(2, last.length) + 2}ch`;
    setText(this.before, text.counter_before);
    setText(this.after, fillIn(text.counter_after, { last }));
  }

  update() {
    const { playing, step, position, timeline, last } = this.playhead;
    if (playing !== this.playing) {
      this.playing = playing;
      const name = playing ? "pause" : "play";
      this.buttons.play.replaceChildren(icon(name));
      setLabel(this.buttons.play, this.text[name]);
    } else if (step === this.step) return;
    this.step = step;
    this.scrubber.value = position;
    this.scrubber.style.setProperty("--filled", `${(100 * position) / Math.max(1, timeline.length - 1)}%`);
    this.scrubber.setAttribute("aria-valuetext", fillIn(this.text.step_of, { step, last }));
    this.typed.value = count(step);
  }

  #goToTyped() {
    const digits = this.typed.value.normalize("NFKC").replace(/[\s,]/g, "");
    this.typed.value = count(this.playhead.step);
    if (!/^\d+$/.test(digits)) return;
    const wanted = Math.min(Number(digits), this.playhead.last);
    this.playhead.seek(wanted);
    const { chosen } = this.playhead;
    if (chosen !== wanted)
      this.tell(fillIn(this.text.not_kept, { wanted: count(wanted), step: count(chosen) }));
  }
}
