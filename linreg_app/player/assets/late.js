// Downloads that come after the lab has appeared, when the network may have gone.

import { button, html, rebuild } from "./dom.js";

const RETRY_MS = 3000;

// Streamlit hides all else from a screen reader while a dialog is open, except what has this mark.
const banner = html("div", { class: "lp-late", role: "alert", "data-react-aria-top-layer": true });
// For each address that is being tried again, the name of the sentence that says why.
const troubles = new Map();
let words = {};

/** `network` is the locale's topic of that name. */
export function speak(network) {
  if (network === words) return;
  words = network;
  tell();
}

function tell() {
  const kinds = [...troubles.values()];
  const kind = kinds.includes("missing") ? "missing" : kinds[0];
  if (!kind) return banner.remove();
  if (banner.isConnected && banner.firstChild.textContent === words[kind]) return;
  const reload = kind === "missing" && button(words.reload, () => location.reload());
  rebuild(banner, html("p", {}, words[kind]), reload);
  document.body.append(banner);
}

/** Resolves when the browser finds a network again, or else after `ms`. */
export const chanceToRetry = (ms) =>
  new Promise((resume) => {
    const end = () => {
      removeEventListener("online", end);
      resume();
    };
    addEventListener("online", end);
    setTimeout(end, ms);
  });

/** The file's content, however long that takes. Meanwhile the page says what it is waiting for. */
export async function fetchLate(address) {
  for (let cache = "default"; ; cache = "reload") {
    let trouble = "waiting";
    try {
      const response = await fetch(address, { cache });
      // A Wi-Fi login page can answer in any file's place.
      const content = response.ok && (await response.blob());
      if (content && !content.type.startsWith("text/html")) {
        if (troubles.delete(address)) tell();
        return content;
      }
      if (response.status === 404) trouble = "missing";
    } catch {
      // There is no connection.
    }
    troubles.set(address, trouble);
    tell();
    await chanceToRetry(RETRY_MS);
  }
}
