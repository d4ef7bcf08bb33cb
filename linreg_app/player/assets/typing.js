// Words that are still in their box. A widget tells Python only as the keyboard leaves it, and one in a
// form only with the whole form, so Back or a reload would lose them.

import { withStorage } from "./memory.js";

const NAME = "linreg-typing";
// By then the widget's own report has been stored.
const TOLD_MS = 1000;

let events = withStorage((storage) => JSON.parse(storage[NAME]), {});

const save = () => withStorage((storage) => storage.setItem(NAME, JSON.stringify(events)));

export function noteTyping(box, text) {
  events[box] = { type: "typed", entry: history.state?.entry ?? "", box, text };
  save();
}

export function told(box) {
  if (!(box in events)) return;
  delete events[box];
  save();
}

/** The events that tell Python of those words. They stay stored until the next are typed or told. */
export function untold() {
  const found = Object.values(events);
  events = {};
  return found;
}

/** Python has all that `untold` gave. */
export const allTold = save;

// page/widgets.py gives such boxes their key.
const boxOf = (field) => /st-key-box-(\w+)/.exec(field.closest?.('[class*="st-key-box-"]')?.className)?.[1];

export function watchTyping(send) {
  addEventListener("input", ({ target }) => boxOf(target) && noteTyping(boxOf(target), target.value), true);
  addEventListener("focusout", ({ target }) => {
    const box = boxOf(target);
    const event = events[box];
    if (!event) return;
    if (target.closest("[data-testid=stForm]")) send(event);
    setTimeout(() => events[box] === event && told(box), TOLD_MS);
  });
}
