// The update rule that Present can show under the charts. Python writes it; see update_rule.py.

import { button, html, setText } from "./dom.js";

export class Rule {
  constructor() {
    this.element = html("div", { class: "lp-rule", "data-testid": "rule", hidden: true });
    this.button = button("", () => this.toggle(), {
      "aria-pressed": "false",
      class: "lp-button lp-show-rule",
    });
  }

  toggle() {
    this.element.hidden = !this.element.hidden;
    this.button.setAttribute("aria-pressed", !this.element.hidden);
  }

  setScene({ rule, text }) {
    setText(this.button, text.rule);
    const row = (formulas) =>
      html(
        "p",
        {},
        formulas.map((formula) => html("span", {}, formula)),
      );
    this.element.replaceChildren(...rule.map(row));
  }
}
