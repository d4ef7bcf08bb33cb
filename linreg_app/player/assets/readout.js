// The numbers in a panel's heading. Their box has a fixed size, so long ones get smaller type.

import { html, setText } from "./dom.js";
import { equation, number } from "./format.js";
import { widthOf } from "./typeset.js";

/** The equation, or named tracks; in a race, after the letter of their run. */
export function reading({ equation: form, readings, owner }, frame, digits) {
  const words = form
    ? equation(form, frame.exact("parameters"), digits)
    : readings.map(([label, track]) => `${label} ${number(frame.exact(track), digits)}`).join(",  ");
  return owner && words ? `${owner}: ${words}` : words;
}

export class Readout {
  #shape = "";
  #widest = 0;

  constructor() {
    this.words = html("span");
    this.element = html("output", { class: "lp-readout", "aria-live": "off" }, this.words);
  }

  /** Within one run the type only shrinks, or it would quiver as digits come and go. */
  reset() {
    this.#shape = "";
    this.#widest = 0;
  }

  show(text) {
    setText(this.words, text);
    // On the page every digit is as wide as a zero.
    const shape = text.replace(/\d/g, "0");
    if (shape === this.#shape) return;
    this.#shape = shape;
    const ems = widthOf(shape, 1, 600);
    if (ems > this.#widest) this.words.style.setProperty("--ems", (this.#widest = ems));
  }
}
