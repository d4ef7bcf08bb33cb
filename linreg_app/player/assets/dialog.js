// Makes a modal dialog of the container that page/dialogs.py draws, and gives it its title and Close.

import { html, iconButton } from "./dom.js";
import { tellPython } from "./main.js";

const page = () => document.querySelector(".st-key-lab");

// The dialog that is open, and what had the keyboard before it.
let box = null;
let opener = null;

function close() {
  // Streamlit takes typed text when its box loses the keyboard.
  box.focus({ preventScroll: true });
  tellPython({ type: "close" });
}

function unmount() {
  if (!box || box.isConnected) return;
  page().inert = false;
  opener?.focus({ preventScroll: true });
  box = opener = null;
}

export function mount({ data, parentElement }) {
  const around = parentElement.closest(".st-key-dialog");
  if (!around || around.getAttribute("aria-label") === data.title) return unmount;
  opener ??= document.activeElement;
  box = around;
  Object.assign(box, { role: "dialog", ariaModal: "true", ariaLabel: data.title, tabIndex: -1 });
  parentElement.querySelector(".lab-dialog-top")?.remove();
  const top = [html("h2", {}, data.title), iconButton("close", data.close, close)];
  parentElement.append(html("div", { class: "lab-dialog-top" }, top));
  page().inert = true;
  box.closest(".st-key-backdrop").scrollTo(0, 0);
  box.focus({ preventScroll: true });
  return unmount;
}

// An open list takes the first Escape, or the first press beside it, for itself.
const listIsOpen = () => document.querySelector("[role=listbox]") !== null;

addEventListener(
  "keydown",
  ({ key, isComposing }) => box && key === "Escape" && !isComposing && !listIsOpen() && close(),
  true,
);

addEventListener(
  "mousedown",
  ({ target, offsetX, detail }) => {
    // Neither its scroll bar nor the second half of the double click that opened it.
    const beside = target.matches(".st-key-backdrop") && offsetX < target.clientWidth && detail < 2;
    if (box && beside && !listIsOpen()) close();
  },
  true,
);
