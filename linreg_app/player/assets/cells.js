// A table of text boxes, and moving among them. Line 0 holds the names; the rest are rows of data.

import { html, iconButton, setLabel, setText } from "./dom.js";

const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export class Cells {
  // Enter goes back to the column where a run of Tabs began, as in a spreadsheet.
  #tabbedFrom = null;

  constructor({ onType, onPaste, onRemove, onEscape }) {
    Object.assign(this, { onRemove, onEscape });
    this.table = html("table", {
      oninput: ({ target }) => onType(this.#placeOf(target), target.value),
      onpaste: (event) => onPaste(this.#placeOf(event.target), event),
      onkeydown: (event) => this.#key(event),
      onpointerdown: () => (this.#tabbedFrom = null),
    });
    this.table.append(html("thead"), html("tbody"));
  }

  /** Boxes are kept wherever they can be, and with them the caret and the text being composed. */
  draw(lines, roles, words) {
    const { table } = this;
    if (table.rows[0]?.cells.length !== roles.length + 2) for (const row of [...table.rows]) row.remove();
    while (table.rows.length > lines.length) table.deleteRow(-1);
    while (table.rows.length < lines.length) this.#addLine(roles);
    table.setAttribute("aria-label", words.label);
    lines.forEach((texts, line) => {
      const { cells } = table.rows[line];
      setText(cells[0], line ? String(line) : words.row);
      texts.forEach((text, column) => {
        const box = this.at(line, column);
        const name = (line && lines[0][column].trim()) || roles[column];
        if (box.value !== text) box.value = text;
        // A number is never cut short: its column grows instead.
        if (line) box.style.minWidth = `max(5.5em, ${Math.min(text.length, 25)}ch + 18px)`;
        box.setAttribute("aria-label", filled(line ? words.cell : words.name, { column: name, row: line }));
      });
      if (line) setLabel(this.at(line, roles.length), filled(words.remove, { row: line }));
    });
  }

  mark(leftOut, remarks) {
    for (const marked of this.table.querySelectorAll("[data-remark]")) {
      for (const name of ["data-remark", "aria-invalid", "title"]) marked.removeAttribute(name);
    }
    for (const row of leftOut) this.table.rows[row + 1].dataset.remark = "left_out";
    for (const { row, column, kind, sentence } of remarks) {
      const box = this.at(row + 1, column);
      box.dataset.remark = kind;
      box.title = sentence;
      if (kind !== "read_as") box.setAttribute("aria-invalid", "true");
    }
  }

  /** Under a name whose box cuts off the part that tells it from another. */
  caption(texts) {
    texts.forEach((text, column) => (this.at(0, column).parentElement.dataset.caption = text));
  }

  at(line, column) {
    return this.table.rows[line]?.cells[column + 1]?.querySelector("input, button");
  }

  focus(line, column) {
    const control = this.at(line, column);
    control?.focus({ preventScroll: true });
    control?.select?.();
    control?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #addLine(roles) {
    const line = this.table.rows.length;
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const box = (placeholder) => html("input", { placeholder, inputmode: line > 0 && "decimal", ...plain });
    // Tab goes from the end of one row to the start of the next; the arrow keys reach this button.
    const remove =
      line &&
      iconButton("close", "", ({ currentTarget }) => this.#remove(line, currentTarget), { tabindex: -1 });
    const boxes = roles.map((role) =>
      line ? html("td", {}, box()) : html("th", { scope: "col" }, box(role)),
    );
    const row = html(
      "tr",
      {},
      html("th", { scope: line ? "row" : "col" }),
      boxes,
      html("td", {}, remove || null),
    );
    (line ? this.table.tBodies[0] : this.table.tHead).append(row);
  }

  /** Safari gives a clicked button no keyboard, and Undo's key must reach the table. */
  #remove(line, control) {
    control.focus({ preventScroll: true });
    this.onRemove(line);
  }

  #placeOf(control) {
    const cell = control.closest("td, th");
    return [cell.parentElement.rowIndex, cell.cellIndex - 1];
  }

  #key(event) {
    const { target, key, shiftKey } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const [line, column] = this.#placeOf(target);
    const isBox = target.matches("input");
    if (key === "Tab") this.#tabbedFrom = Math.min(this.#tabbedFrom ?? column, column);
    if (key === "Escape") this.onEscape();
    const moves = {
      Enter: isBox && (shiftKey ? [line - 1, column] : [line + 1, this.#tabbedFrom ?? column]),
      ArrowUp: [line - 1, column],
      ArrowDown: [line + 1, column],
      ArrowLeft: !shiftKey && (!isBox || target.selectionStart === 0) && [line, column - 1],
      ArrowRight: !shiftKey && isBox && target.selectionEnd === target.value.length && [line, column + 1],
    };
    if (!moves[key]) return;
    event.preventDefault();
    this.#tabbedFrom = null;
    this.focus(...moves[key]);
  }
}
