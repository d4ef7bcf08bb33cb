// A file chosen or dropped, or text pasted. Both go to Python unread.

import { button, html, setText } from "./dom.js";
import { withStorage } from "./memory.js";

// A box that holds more text than this is slow to draw, so a longer paste goes around it.
const LONGEST_IN_BOX = 100_000;

// Where the tab keeps text that is in the box and has not been read yet.
const UNREAD = "linreg-unread";

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(new Blob([file]));
  });

class Intake {
  #sentText = "";

  constructor() {
    const picker = html("input", {
      type: "file",
      hidden: true,
      onchange: () => this.#sendFile(picker.files[0]).then(() => (picker.value = "")),
    });
    this.choose = button("", () => picker.click(), { class: "lp-button lp-primary" });
    this.formats = html("p");
    this.spoken = html("div", { "aria-live": "polite" });
    this.box = html("textarea", {
      wrap: "off",
      spellcheck: "false",
      oninput: ({ inputType }) => (inputType === "insertFromPaste" ? this.#sendBox() : this.#offerRead()),
      onchange: () => this.#sendBox(),
    });
    this.box.value = withStorage((storage) => storage[UNREAD]) ?? "";
    this.read = button("", () => this.#sendBox(), { hidden: true });
    this.root = html(
      "div",
      { class: "lp-intake", "data-testid": "intake" },
      html("div", { class: "lp-drop" }, picker, this.choose, this.formats),
      html("div", { class: "lp-paste" }, this.box, this.read),
      this.spoken,
    );
    // While the dialog is open, all of the page takes a file; a near miss would leave the lab to show it.
    const listen = (type, listener) =>
      addEventListener(type, (event) => this.root.isConnected && listener(event));
    listen("dragover", (event) => this.#hover(event, true));
    listen("dragleave", (event) => this.#hover(event, false));
    listen("drop", (event) => this.#hover(event, false) && this.#sendFile(event.dataTransfer.files[0]));
    listen("paste", (event) => this.#paste(event));
  }

  show(parent, { words, limits, arrivals }, send) {
    const reopened = this.root.parentElement !== parent;
    if (reopened) this.#open(parent);
    if (reopened || arrivals !== this.arrivals) this.#say(words.formats, reopened ? "" : words.outcome);
    Object.assign(this, { words, limits, arrivals, send });
    setText(this.choose, words.choose);
    setText(this.read, words.read);
    this.box.placeholder = words.paste_hint;
    this.box.setAttribute("aria-label", words.paste);
  }

  #open(parent) {
    parent.append(this.root);
    this.#forgetSent();
    // On a phone the button that opened the dialog is far below the chart that it changes.
    document.querySelector(".lab-title")?.scrollIntoView({ block: "nearest" });
  }

  /** The text in the box may no longer be what the chart shows, so it can be read again. */
  #forgetSent() {
    this.#sentText = "";
    this.#offerRead();
  }

  #say(shown, spoken = shown, busy = false) {
    setText(this.formats, shown);
    setText(this.spoken, spoken);
    this.root.dataset.busy = busy;
  }

  #sayReading() {
    this.#say(this.words.reading, this.words.reading, true);
  }

  #hover(event, over) {
    if (!event.dataTransfer.types.includes("Files")) return false;
    event.preventDefault();
    this.root.classList.toggle("lp-over", over);
    return true;
  }

  #paste(event) {
    const text = event.clipboardData.getData("text/plain");
    const [file] = event.clipboardData.files;
    const inField = event.target.matches("input, textarea");
    // Lines are a table of their own, which takes the place of the last. Less is an edit to the box.
    const edit = text && text.length <= LONGEST_IN_BOX && !/[\r\n]/.test(text.trim());
    if (inField && (event.target !== this.box || edit)) return;
    event.preventDefault();
    if (!text) {
      this.#sendFile(file);
      return;
    }
    this.box.value = text.length <= LONGEST_IN_BOX ? text : "";
    this.#sendText(text);
  }

  #offerRead() {
    this.read.hidden = this.box.value === this.#sentText || !this.box.value.trim();
    withStorage((storage) => storage.setItem(UNREAD, this.read.hidden ? "" : this.box.value));
  }

  #sendBox() {
    this.#offerRead();
    if (!this.read.hidden) this.#sendText(this.box.value);
  }

  #sendText(text) {
    this.#sentText = this.box.value;
    this.#offerRead();
    this.#sayReading();
    this.send(text.length > this.limits.table ? { name: "" } : { text: text.toWellFormed?.() ?? text });
  }

  async #sendFile(file) {
    if (!file) return;
    const { name, size } = file;
    const { table, lab, labSuffix } = this.limits;
    const tooLarge = size > (name.toLowerCase().endsWith(labSuffix) ? lab : table);
    this.#sayReading();
    this.#forgetSent();
    try {
      this.send(tooLarge ? { name } : { name, base64: await base64Of(file) });
    } catch {
      this.#say(this.words.unreadable);
    }
  }
}

// One for the life of the tab, so that pasted text is still there when the dialog opens again.
let intake = null;

export function mount({ data, parentElement, setTriggerValue }) {
  intake ??= new Intake();
  intake.show(parentElement, data, (arrival) => setTriggerValue("arrival", arrival));
}
