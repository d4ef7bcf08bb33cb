// A phone's keypad for numbers. It has digits and a point but, on an iPhone, no minus: so a box that
// takes any number has a key of its own for the sign while it has the keyboard.

import { button } from "./dom.js";

// Streamlit has no option for a box's keyboard, so page/widgets.py marks these by their key.
const STREAMLIT_NUMBERS = '[class*="st-key-number-"] input';
const SIGNED = `.lp-cells input[inputmode=decimal], ${STREAMLIT_NUMBERS}`;
const touchFirst = matchMedia("(pointer: coarse)");

let box = null;

function changeSign() {
  const signed = /^\s*[-−–]/.exec(box.value);
  box.setRangeText(signed ? "" : "-", 0, signed?.[0].length ?? 0);
  box.setSelectionRange(box.value.length, box.value.length);
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
}

const key = button("+/−", changeSign, {
  class: "lp-button lp-sign",
  tabindex: -1,
  "data-react-aria-top-layer": true,
  // The box must keep the keyboard.
  onmousedown: (event) => event.preventDefault(),
});

function follow() {
  if (!key.isConnected) return;
  if (box !== document.activeElement) return key.remove();
  const { top, left, right } = box.getBoundingClientRect();
  // It keeps clear of what is above the box: a label at the left, or in a table a number at the right.
  const across = box.closest(".lp-cells") ? left : right - key.offsetWidth;
  key.style.translate = `${Math.max(0, across) + scrollX}px ${top + scrollY}px`;
  requestAnimationFrame(follow);
}

function askForKeypad({ target }) {
  if (target.matches?.(STREAMLIT_NUMBERS)) target.inputMode = "decimal";
}

addEventListener("pointerdown", askForKeypad, { capture: true });
addEventListener("focusin", (event) => {
  askForKeypad(event);
  if (!touchFirst.matches || !event.target.matches?.(SIGNED)) return;
  box = event.target;
  if (key.isConnected) return;
  document.body.append(key);
  follow();
});
