// The one owner of the address bar and the history. Python writes the link, and names the entry and its
// dialog; only the step is added here. A lab is one entry, and its open dialog is another on top of it.

import { kept } from "./memory.js";
import { untold } from "./typing.js";

// Safari refuses more than 100 writes in 30 seconds.
const WRITE_GAP = 310;
// A write takes milliseconds, which the picture should not wait for.
const AFTER_PAINT = 30;
const BACK_WAIT = 1000;

const currentLink = () => location.hash.slice(1);
const currentPlace = () => ({
  link: currentLink(),
  entry: history.state?.entry,
  dialog: history.state?.dialog ?? null,
});

export function stepInAddress() {
  const step = /^v=\d+&step=(\d+)&/.exec(currentLink());
  return step ? Number(step[1]) : "play";
}

/** The event that tells a Python with no lab yet where the page is, and what the tab has kept. */
export const opening = () => ({
  type: "open",
  ...currentPlace(),
  step: stepInAddress(),
  kept: kept(),
  typed: untold(),
  browser: {
    locale: navigator.language,
    address: location.href.split(/[?#]/)[0],
    agent: navigator.userAgent,
    embedded: window !== window.top,
  },
});

// The place that the address is to show, until it does; and the last that it was given.
let wanted = null;
let written = null;
let lastWrite = 0;
let timer = 0;
let goingBack = false;
// The browser has just come to this entry. If Python shows something else for it, that takes its place:
// a new entry would leave Back leading here for ever.
let arrived = true;

export const addressLags = () => wanted !== null;

function write() {
  clearTimeout(timer);
  if (!wanted) return;
  const { link, entry, dialog, onWritten } = wanted;
  const put = (method, state) => history[method](state, "", `#${link}`);
  const now = currentPlace();
  if (now.entry !== entry) put(!arrived && !now.dialog ? "pushState" : "replaceState", { entry });
  if (history.state.dialog && !dialog && !goingBack) {
    goingBack = true;
    timer = setTimeout(write, BACK_WAIT);
    return history.back();
  }
  put(dialog && !history.state.dialog ? "pushState" : "replaceState", { entry, dialog });
  [written, wanted, goingBack, arrived] = [wanted, null, false, false];
  lastWrite = performance.now();
  onWritten();
}

addEventListener("beforeunload", () => goingBack || write());

/** In a burst of changes to one entry, the last is written as soon as it may be. */
export function writeAddress({ address, entry, dialog }, step, onWritten) {
  const link = step === "play" ? address : address.replace("&", `&step=${step}&`);
  // The entry that is being left gets its last link first.
  if (wanted && wanted.entry !== entry && !goingBack) write();
  wanted = { link, entry, dialog, onWritten };
  if (goingBack) return;
  clearTimeout(timer);
  const now = currentPlace();
  const wait = lastWrite && lastWrite + WRITE_GAP - performance.now();
  if (now.entry !== entry || now.dialog !== dialog) write();
  else if (now.link === link) [written, wanted, arrived] = [wanted, null, false];
  else timer = setTimeout(write, Math.max(wait, AFTER_PAINT));
}

/** `listener` gets the events for Python after Back, Forward or a new link. */
export function onNewAddress(listener) {
  addEventListener("popstate", () => {
    const now = currentPlace();
    // Enter in the address bar makes the same link a new entry.
    const again = !now.entry && now.link === written?.link;
    if ((goingBack && now.entry) || again) {
      wanted ??= written;
      arrived = again;
      write();
      return;
    }
    clearTimeout(timer);
    [wanted, goingBack, arrived] = [null, false, true];
    listener([...untold(), { type: "open", ...now }]);
  });
}
