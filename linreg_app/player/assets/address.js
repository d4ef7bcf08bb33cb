// The one owner of the address bar. Python writes the link; only the step is added here.

// Safari refuses more than 100 writes in 30 seconds.
const WRITE_GAP = 310;
const HELD = "linreg-held-data";

const currentLink = () => location.hash.slice(1);

/** The event that opens the lab at this address. */
export const opening = () => ({
  type: "open",
  link: currentLink(),
  held: heldData(),
  browser: {
    locale: navigator.language,
    address: location.href.split(/[?#]/)[0],
    agent: navigator.userAgent,
  },
});

export function stepInAddress() {
  const step = /^v=\d+&step=(\d+)&/.exec(currentLink());
  return step ? Number(step[1]) : "play";
}

let pending = 0;
let lastWritten = 0;
let unwritten = null;

export const addressLags = () => unwritten !== null;

addEventListener("beforeunload", () => unwritten?.());

/** In a burst of changes, the last is written as soon as it may be. */
export function writeAddress(link, step, onWritten) {
  const fragment = step === "play" ? link : link.replace("&", `&step=${step}&`);
  clearTimeout(pending);
  unwritten = null;
  if (fragment === currentLink()) return;
  const write = () => {
    lastWritten = performance.now();
    unwritten = null;
    onWritten();
    history.replaceState(history.state, "", `#${fragment}`);
  };
  const wait = lastWritten && lastWritten + WRITE_GAP - performance.now();
  unwritten = write;
  if (wait > 0) pending = setTimeout(write, wait);
  else write();
}

export function onNewAddress(listener) {
  addEventListener("hashchange", () => {
    clearTimeout(pending);
    unwritten = null;
    listener();
  });
}

// Data too large for a link stay in this tab's storage, so that a reload still finds them.
// Storage can be full, or denied to an embedded page.

function heldData() {
  try {
    return sessionStorage.getItem(HELD);
  } catch {
    return null;
  }
}

export function holdData(packed) {
  try {
    sessionStorage.setItem(HELD, packed);
    return true;
  } catch {
    return false;
  }
}
