// On a phone the controls are far below the charts. One button leads down to them, and a bar leads back.

import { button, setText } from "./dom.js";

export class Jump {
  constructor(root) {
    const down = () => document.querySelector(".st-key-controls, .lab-controls").scrollIntoView();
    this.element = button("", down, { class: "lp-button lp-jump", hidden: true });
    // The bar is outside the page, which ends above it, so it covers nothing.
    this.bar = button("", () => root().scrollIntoView(), { class: "lp-button lp-back", hidden: true });
    document.body.append(this.bar);
  }

  setScene({ text, has_task, in_lesson }, interactive) {
    // A lesson's card is always on screen.
    this.element.hidden = !interactive || in_lesson;
    setText(this.element, text[has_task ? "to_task" : "to_settings"]);
    setText(this.bar, text.to_chart);
  }

  follow(chartInView) {
    this.bar.hidden = chartInView || this.element.hidden;
  }
}
