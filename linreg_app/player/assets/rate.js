// The learning rate: a slider on a log scale with the stable limit marked, and a box for an exact value.

import { button, html, rebuild, setLabel, setText } from "./dom.js";
import { withTerms } from "./terms.js";

// In powers of ten: a step of the slider under a hand, and at the press of a key.
const FINE = 0.01;
const COARSE = 0.05;

export class Rate {
  #held = false;

  constructor(send, drag) {
    const choose = (text) => send({ type: "rate", text }, "rate");
    this.label = html("span", { class: "lp-rate-label" });
    this.slider = html("input", {
      type: "range",
      class: "lp-slider",
      step: FINE,
      oninput: () => {
        if (this.#held) drag.begin("rate");
        const text = String(Number((10 ** this.slider.valueAsNumber).toPrecision(2)));
        if (text !== this.typed.value || this.rate.auto) choose((this.typed.value = text));
      },
      onkeydown: () => (this.slider.step = COARSE),
      onpointerdown: () => {
        this.#held = true;
        this.slider.step = FINE;
      },
    });
    const letGo = () => {
      if (this.#held) drag.end();
      this.#held = false;
    };
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, letGo);
    this.limit = html("span");
    this.unstable = html("div", { class: "lp-unstable" }, this.limit);
    this.typed = html("input", {
      class: "lp-field lp-rate-value",
      inputmode: "decimal",
      autocomplete: "off",
      spellcheck: "false",
      oninput: () => (this.editing = true),
      onblur: () => (this.editing = false),
      onchange: () => {
        this.editing = false;
        choose(this.typed.value);
      },
    });
    this.auto = button("", () => choose(this.rate.auto ? this.rate.typed : "auto"));
    this.element = html(
      "div",
      { class: "lp-rate" },
      this.label,
      html(
        "div",
        { class: "lp-rate-track" },
        html("div", { class: "lp-rate-scale" }, this.unstable),
        this.slider,
      ),
      this.typed,
      this.auto,
    );
  }

  setScene({ rate, text }) {
    this.rate = rate;
    this.element.hidden = !rate;
    if (!rate) return;
    if (this.label.textContent !== text.rate_symbol) rebuild(this.label, withTerms(rate.label));
    setText(this.auto, text.auto);
    setLabel(this.slider, text.rate_slider);
    setLabel(this.typed, text.rate);
    this.auto.setAttribute("aria-pressed", rate.auto);
    this.unstable.hidden = rate.limit === null;
    setText(this.limit, rate.limit_label);
  }

  /** Once Python has caught up, show the rate in force; never move a control that is in the student's hand. */
  settle() {
    const { rate } = this;
    if (!rate) return;
    if (!this.editing && !this.#held) this.typed.value = rate.typed;
    this.slider.setAttribute("aria-valuetext", `${rate.typed}. ${rate.limit_label}`);
    if (this.#held) return;
    this.typed.style.setProperty("--length", rate.typed.length);
    const [low, high] = rate.decades;
    Object.assign(this.slider, { min: low, max: high });
    this.slider.value = Math.log10(rate.value);
    if (rate.limit === null) return;
    const share = (Math.log10(rate.limit) - low) / (high - low);
    this.unstable.style.left = `${100 * share}%`;
    this.unstable.toggleAttribute("data-near-start", share < 0.5);
  }
}
