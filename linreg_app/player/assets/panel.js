// A chart with its heading, its options, and the same content as text.

import { Chart } from "./chart.js";
import { button, html, icon, iconButton, rebuild, setLabel, setText, table } from "./dom.js";
import { count, number } from "./format.js";
import { Gestures } from "./gestures.js";
import { legendEntry } from "./legend.js";
import { reading, Readout } from "./readout.js";
import { same } from "./scenes.js";

export class Panel {
  #heading = null;
  #touched = new Set();

  constructor(slot, player) {
    this.send = player.send;
    this.chart = new Chart(() => {
      this.unzoom.hidden = !this.chart.zoom;
      this.gestures.place();
    });
    this.gestures = new Gestures(this.chart, player);
    this.heading = html("div", { class: "lp-heading" });
    this.readout = new Readout();
    this.opener = html("summary", { class: "lp-button lp-square lp-quiet" }, icon("more"));
    this.options = html("div", { class: "lp-options" });
    this.menu = html("details", { class: "lp-menu" }, this.opener, this.options);
    const enlarge = () => this.send({ type: "view", name: "large", value: slot });
    this.enlarge = iconButton("enlarge", "", enlarge, { class: "lp-button lp-square lp-quiet lp-enlarge" });
    this.tools = html("div", { class: "lp-tools" });
    this.legend = html("div", { class: "lp-legend" });
    this.caption = html("p", { class: "lp-caption" });
    this.unzoom = button("", () => this.chart.resetZoom(), { class: "lp-button lp-unzoom", hidden: true });
    this.element = html(
      "section",
      { class: "lp-panel", "data-slot": slot },
      html("div", { class: "lp-panel-top" }, this.heading, this.readout.element, this.enlarge, this.menu),
      this.tools,
      this.legend,
      html("div", { class: "lp-canvas" }, this.chart.element, this.gestures.element, this.unzoom),
      this.caption,
    );
    new ResizeObserver(() => this.chart.refresh()).observe(this.chart.element);
    addEventListener("pointerup", () => this.chart.release());
    addEventListener("pointerdown", ({ target }) => this.menu.contains(target) || (this.menu.open = false));
    this.menu.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.menu.open = false;
      this.opener.focus();
    });
  }

  /** Everything but the chart, whose size depends on what is laid out around it. */
  setScene(spec, scene, interactive) {
    const { text } = scene;
    Object.assign(this, { spec, scene });
    this.readout.reset();
    setText(this.caption, `${spec.caption} ${spec.hint}`.trim());
    // An open drop-down list would close if it were rebuilt, so only a change rebuilds it.
    const heading = [spec.kind, spec.title, spec.controls, spec.legend, spec.equation, spec.readings, text];
    if (same(heading, this.#heading)) return;
    this.#heading = heading;
    this.element.dataset.kind = spec.kind;
    this.element.toggleAttribute(
      "data-long",
      spec.equation?.terms.length > 2 || spec.readings.some(([label]) => label.length > 6),
    );
    this.element.setAttribute("aria-label", spec.title);
    setLabel(this.opener, `${spec.title}: ${text.options}`);
    setLabel(this.enlarge, `${spec.title}: ${text.enlarge}`);
    this.enlarge.hidden = !interactive;
    setText(this.unzoom, text.reset_zoom);
    this.legend.replaceChildren(...spec.legend.map(legendEntry));
    const controls = (place) =>
      spec.controls.filter((one) => one.place === place).map((one) => this.#control(one));
    const chooser = controls("title");
    rebuild(
      this.heading,
      chooser.length ? chooser : html("span", { class: "lp-title" }, spec.title),
      controls("heading"),
    );
    rebuild(
      this.options,
      controls("menu"),
      button(text.as_text, () => this.#showAsText(), { "data-name": "text" }),
    );
    rebuild(this.tools, controls("tools"));
  }

  async showChart() {
    await this.chart.show(this.spec);
    this.gestures.setScene(this.spec.gesture, this.scene.text);
  }

  /** Python has caught up. A choice that came to nothing, as when Back overtook it, goes back in its list. */
  settle() {
    for (const list of this.#touched)
      for (const option of list.options) option.selected = option.defaultSelected;
    this.#touched.clear();
  }

  draw(played) {
    const frames = this.gestures.bend(played);
    this.chart.draw(frames);
    this.gestures.place(played.at(-1));
    this.readout.show(reading(this.spec, frames.at(-1), this.scene.digits));
  }

  #control({ name, label, value, choices, place, event, disabled }) {
    const choose = (chosen) => this.send(event ?? { type: "view", name, value: chosen });
    const attributes = { "data-name": name, disabled };
    if (!choices) {
      const pressed = typeof value === "boolean" ? String(value) : null;
      const press = () => {
        if (event) this.menu.open = false;
        choose(!value);
      };
      return button(label, press, { ...attributes, "aria-pressed": pressed });
    }
    const list = html(
      "select",
      { ...attributes, class: place === "title" ? "lp-title" : "lp-field", "aria-label": label },
      choices.map(([choice, words]) => html("option", { selected: choice === value }, words)),
    );
    list.addEventListener("change", () => {
      this.#touched.add(list);
      choose(choices[list.selectedIndex][0]);
    });
    return place === "menu" ? html("label", {}, label, list) : list;
  }

  #showAsText() {
    const { title, description, columns } = this.spec;
    const cell = (value) =>
      typeof value === "string"
        ? value
        : Number.isInteger(value) && Math.abs(value) < 1e9
          ? count(value)
          : number(value, 7);
    const rows = Array.from(columns[0][1], (_, row) => columns.map(([, values]) => cell(values[row])));
    const dialog = html(
      "dialog",
      { class: "lp-dialog", "aria-label": title, onclose: () => dialog.remove() },
      html(
        "div",
        { class: "lp-panel-top" },
        html("h2", {}, title),
        iconButton("close", this.scene.text.close, () => dialog.close()),
      ),
      html("p", {}, description),
      html(
        "div",
        { class: "lp-scroll", tabindex: 0 },
        table(
          columns.map(([head]) => head),
          rows,
        ),
      ),
    );
    this.element.append(dialog);
    dialog.showModal();
  }
}
