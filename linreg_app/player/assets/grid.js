// The editable data table. The text lives here while it is typed; Python reads it and says what it means.

import { Cells } from "./cells.js";
import { button, html, rebuild, setText } from "./dom.js";
import { noteTyping, told } from "./typing.js";

const TYPING_PAUSE = 350;
const FEWEST_ROWS = 4;
const UNDO_DEPTH = 100;

class Grid {
  // The names, then the rows.
  #lines = [];
  #history = [];
  #changes = 0;
  #sent = 0;
  #timer = 0;
  #typingIn = null;

  constructor() {
    this.cells = new Cells({
      onType: (place, text) => this.#type(place, text),
      onPaste: (place, event) => this.#paste(place, event),
      onRemove: (line) => this.#change(() => this.#lines.splice(line, 1)),
      onEscape: () => this.add.focus(),
    });
    this.add = button("", () => this.cells.focus(this.#filledLines(), 0));
    this.undo = button("", () => this.#goBack());
    this.useNames = button("", () => this.#change(() => this.#lines.shift()));
    this.status = html("div", { role: "status", "data-testid": "grid-status" });
    this.keys = html("p", { class: "lab-text lab-note lp-grid-keys" });
    this.scroller = html("div", { class: "lp-cells", onfocusout: () => this.#leaveCell() }, this.cells.table);
    const buttons = html("div", { class: "lp-grid-buttons" }, this.add, this.undo, this.useNames);
    this.root = html(
      "div",
      { class: "lp-grid", "data-testid": "grid", onkeydown: (event) => this.#undoKey(event) },
      this.scroller,
      html("div", { class: "lp-grid-side" }, buttons, this.status, this.keys),
    );
  }

  show({ data, parentElement, setStateValue, setTriggerValue }) {
    const other = data.edition !== this.data?.edition;
    const moved = this.root.parentElement !== parentElement;
    Object.assign(this, { data, setStateValue, setTriggerValue });
    if (other) {
      this.#lines = structuredClone([data.names, ...data.rows]);
      this.#history = [];
      this.#typingIn = null;
      this.#changes = data.receipt;
    }
    if (moved) parentElement.append(this.root);
    if (other || moved) this.#sent = data.receipt;
    for (const name of ["add", "undo", "keys"]) setText(this[name], data.words[name]);
    setText(this.useNames, data.words.use_names);
    this.#draw();
    if (other && data.new) this.#takeKeyboard();
    // An answer about older text would mark the wrong cells.
    if (data.receipt === this.#changes) this.#showAnswer();
    else if (!this.#timer) this.#send();
  }

  /** The dialog that asked for a new table hands the keyboard back to its button as it closes. */
  #takeKeyboard() {
    if (document.querySelector("[role=dialog]")) requestAnimationFrame(() => this.#takeKeyboard());
    else {
      requestAnimationFrame(() => {
        this.root.scrollIntoView({ block: "nearest" });
        this.cells.focus(1, 0);
      });
    }
  }

  #showAnswer() {
    told("table");
    const { leftOut, remarks, startsWithNames, status } = this.data;
    this.cells.mark(leftOut, remarks);
    this.cells.caption(this.data.captions);
    this.useNames.hidden = !startsWithNames;
    this.status.className = `lab-text lab-${status.tone}`;
    const sentences = status.sentences.join("");
    if (this.status.textContent !== sentences) {
      rebuild(this.status, ...status.sentences.map((sentence) => html("div", {}, sentence)));
    }
  }

  #filledLines() {
    return (
      Math.max(
        0,
        this.#lines.findLastIndex((texts) => texts.some(Boolean)),
      ) + 1
    );
  }

  /** There is always a blank row to type in, until the table is full. */
  #draw() {
    const { roles, words, most, receipt } = this.data;
    const wanted = Math.min(most, Math.max(FEWEST_ROWS, this.#filledLines())) + 1;
    while (this.#lines.length < wanted) this.#lines.push(roles.map(() => ""));
    this.cells.draw(this.#lines, roles, words);
    this.undo.setAttribute("aria-disabled", !this.#history.length);
    this.root.dataset.busy = receipt !== this.#changes;
  }

  #remember() {
    this.#history = [...this.#history.slice(1 - UNDO_DEPTH), structuredClone(this.#lines)];
  }

  #type([line, column], text) {
    if (this.#typingIn !== `${line} ${column}`) this.#remember();
    this.#typingIn = `${line} ${column}`;
    this.#lines[line][column] = text;
    this.#changed(TYPING_PAUSE);
  }

  #leaveCell() {
    this.#typingIn = null;
    if (this.#timer) this.#send();
  }

  /** A block that does not fit is a table of its own, and goes to the reader whole. */
  #paste([top, left], event) {
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const { roles, most } = this.data;
    const block = text.split(/\r\n|\r|\n/, most + 2).map((line) => line.split("\t"));
    if (top + block.length > most + 1 || block.some((texts) => left + texts.length > roles.length)) {
      this.setTriggerValue("overflow", text);
      return;
    }
    this.#change(() =>
      block.forEach((texts, down) => {
        this.#lines[top + down] ??= roles.map(() => "");
        this.#lines[top + down].splice(left, texts.length, ...texts);
      }),
    );
  }

  #change(apply) {
    this.#remember();
    apply();
    this.#rearranged();
  }

  /** The browser's own undo knows nothing of rows, and would revert whichever box was last typed in. */
  #undoKey(event) {
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
    event.preventDefault();
    if (event.key.toLowerCase() === "z" && !event.shiftKey) this.#goBack();
  }

  #goBack() {
    if (!this.#history.length) return;
    this.#lines = this.#history.pop();
    this.#rearranged();
  }

  #rearranged() {
    const hadKeyboard = this.root.contains(document.activeElement);
    this.#typingIn = null;
    this.useNames.hidden = true;
    this.cells.mark([], []);
    this.#changed(0);
    const { activeElement } = document;
    if (hadKeyboard && (activeElement.hidden || !this.root.contains(activeElement))) this.add.focus();
  }

  #changed(delay) {
    this.#changes++;
    const [names, ...rows] = this.#lines;
    noteTyping("table", { key: this.data.key, names, rows });
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), delay);
  }

  /** One message travels at a time, so fast typing never gets ahead of the fit. */
  #send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#sent !== this.data.receipt || this.#sent === this.#changes) return;
    this.#sent = this.#changes;
    const [names, ...rows] = this.#lines;
    this.setStateValue("typed", { edition: this.data.edition, change: this.#changes, names, rows });
  }
}

// One for the life of the tab, so that closing the section loses nothing.
let grid = null;

export function mount(component) {
  grid ??= new Grid();
  grid.show(component);
}
