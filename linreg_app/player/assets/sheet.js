// A file's rows in the dialog, each with a tick. Python says what each row is, and sends a page of them.

import { button, html, rebuild, setText } from "./dom.js";

// A longer name is given a wider column, so that it wraps over fewer lines.
const LONG_NAME = 16;

class Sheet {
  // Ticks that Python has not answered. Each message carries them all, so none is lost if one overtakes another.
  #ticks = new Map();
  #view = {};
  #sent = null;
  #drawn = "";
  #seek = false;

  constructor() {
    this.hint = html("p", { class: "lab-text lab-note" });
    this.table = html("table");
    this.scroller = html("div", { class: "lp-file-rows", tabindex: 0, role: "group" }, this.table);
    this.only = html("input", {
      type: "checkbox",
      onchange: () => this.#turn({ onlyUnused: this.only.checked, line: 0 }),
    });
    this.onlyWords = html("span");
    this.previous = button("", () => this.#turn({ line: this.data.previous }));
    this.next = button("", () => this.#turn({ line: this.data.next }));
    this.place = html("span", { role: "status" });
    this.go = html("input", {
      type: "text",
      inputmode: "numeric",
      onchange: () =>
        this.#turn({ line: Number(this.go.value.normalize("NFKC").replace(/\D/g, "").slice(0, 9)) }),
    });
    this.pager = html("div", { class: "lp-file-bar" }, this.previous, this.next, this.place, this.go);
    this.filter = html("label", {}, this.only, this.onlyWords);
    const top = html("div", { class: "lp-file-bar" }, this.hint, this.filter);
    this.root = html("div", { class: "lp-file", "data-testid": "sheet" }, top, this.scroller, this.pager);
  }

  show({ data, parentElement, setStateValue }) {
    const other = data.edition !== this.data?.edition || this.root.parentElement !== parentElement;
    Object.assign(this, { data, setStateValue });
    if (other) parentElement.append(this.root);
    if (other || data.receipt === this.#sent) {
      this.#ticks.clear();
      this.#sent = null;
    }
    if (other) {
      this.#view = { onlyUnused: data.onlyUnused, line: data.rows[0]?.line ?? 0 };
      this.only.checked = data.onlyUnused;
      this.go.value = "";
      this.scroller.scrollTo(0, 0);
    }
    this.root.dataset.busy = this.#sent !== null;
    this.#label();
    if (this.#sent === null) this.#draw();
  }

  #label() {
    const { words, long, place, previous, next } = this.data;
    for (const name of ["hint", "previous", "next"]) setText(this[name], words[name]);
    for (const name of ["previous", "next"]) this[name].setAttribute("aria-disabled", !this.data[name]);
    setText(this.onlyWords, words.only_unused);
    setText(this.place, place);
    this.scroller.setAttribute("aria-label", words.label);
    this.go.setAttribute("aria-label", (this.go.placeholder = words.go));
    this.filter.hidden = !long;
    this.pager.hidden = !previous && !next;
  }

  #draw() {
    const { heads, rows, words } = this.data;
    const drawn = JSON.stringify([heads, rows, words]);
    if (drawn !== this.#drawn) {
      this.#drawn = drawn;
      const names = heads.map(({ name, role }) =>
        html(
          "th",
          { scope: "col", class: name.length > LONG_NAME && "lp-file-long" },
          role && html("b", {}, `${role}: `),
          name,
        ),
      );
      const head = html("thead", {}, html("tr", {}, html("th", { scope: "col" }, words.head), names));
      rebuild(this.table, head, ...rows.map((row) => this.#row(row)));
    }
    // A tick that Python could not honour goes back.
    for (const box of this.table.querySelectorAll("input")) box.checked = box.defaultChecked;
    if (this.#seek) {
      this.#seek = false;
      const wanted = this.table.tBodies[rows.findIndex(({ line }) => line >= this.#view.line)];
      this.scroller.scrollTop = wanted ? wanted.offsetTop - this.table.tHead.offsetHeight : 0;
    }
  }

  #row({ line, role, cells, why, canTick }) {
    const { heads, words } = this.data;
    const id = why ? `lp-file-why-${line}` : null;
    const box = html("input", {
      type: "checkbox",
      checked: role === "used",
      disabled: !canTick,
      "data-name": `line-${line}`,
      "aria-label": words.use.replace("{line}", line),
      "aria-describedby": id,
      onchange: () => this.#ticks.set(line, box.checked) && this.#send(),
    });
    const across = { colspan: heads.length, class: "lp-file-across" };
    return html(
      "tbody",
      { "data-role": role, "data-doubted": role === "used" && Boolean(why) },
      html(
        "tr",
        {},
        html("th", { scope: "row", rowspan: why ? 2 : null }, html("label", {}, box, String(line))),
        cells.map((cell, place) =>
          html("td", cells.length < heads.length ? across : { "data-role": heads[place].role }, cell),
        ),
      ),
      why && html("tr", {}, html("td", across, html("small", { id }, why))),
    );
  }

  #turn(change) {
    if (change.line === null) return;
    Object.assign(this.#view, change);
    this.#seek = true;
    this.#send();
  }

  #send() {
    // The server may remember messages from before a reload, so a count would not do.
    this.#sent = String(Math.random());
    this.root.dataset.busy = true;
    const { edition } = this.data;
    this.setStateValue("asked", { edition, id: this.#sent, ticks: [...this.#ticks], ...this.#view });
  }
}

let sheet = null;

export function mount(component) {
  sheet ??= new Sheet();
  sheet.show(component);
}
