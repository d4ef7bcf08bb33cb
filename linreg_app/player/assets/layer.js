// An SVG layer of marks over a chart's plot area. A mark that a new scene leaves as it was keeps its element.

import { svg } from "./dom.js";
import { createMark } from "./marks.js";
import { darkTheme, paint } from "./paint.js";
import { same } from "./scenes.js";

export class Layer {
  #marks = [];

  constructor(name) {
    this.element = svg("svg", { class: name });
  }

  show(specs) {
    const dark = darkTheme.matches;
    const before = this.#marks;
    this.#marks = specs.map((spec, i) =>
      before[i]?.dark === dark && same(before[i].spec, spec)
        ? before[i]
        : { spec, dark, ...createMark({ ...spec, style: paint(spec.style) }) },
    );
    if (before.length !== specs.length)
      this.element.replaceChildren(...this.#marks.map((one) => one.element));
    else
      before.forEach((old, i) => old === this.#marks[i] || old.element.replaceWith(this.#marks[i].element));
  }

  /** With no `frames`, which hold the frame of each run, the marks are those that hold still. */
  draw(view, frames) {
    const taken = [];
    for (const mark of this.#marks) {
      const frame = frames?.[mark.spec.run];
      // Thousands of errors are costly to trace, and depend on nothing but the parameters.
      const placed = frame && (mark.spec.kind === "errors" ? frame.glided("parameters") : frame);
      if (mark.view !== view || (placed !== mark.placed && !(placed.length && same(placed, mark.placed))))
        mark.draw(view, frame, taken);
      Object.assign(mark, { view, placed });
    }
  }
}
