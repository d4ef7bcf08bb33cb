// The site without a network: storing it whole, and meanwhile waiting for what has not come.

import { chanceToRetry, fetchLate } from "./player/late.js";

const FIRST_WAIT_MS = 4000;
const LONGEST_WAIT_MS = 60_000;

const ended = (worker) =>
  new Promise((resolve) => {
    const look = () => ["activated", "redundant"].includes(worker.state) && resolve();
    worker.addEventListener("statechange", look);
    look();
  });

// Each try carries on from the files that the last one stored.
export async function keepForOffline() {
  // There is no service worker on plain http.
  for (let wait = FIRST_WAIT_MS; "serviceWorker" in navigator; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    try {
      const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
      if (!registration) return;
      const coming = registration.installing ?? registration.waiting;
      if (coming && !registration.active) await ended(coming);
      if (registration.active) return void (document.documentElement.dataset.offline = "ready");
    } catch (error) {
      // Anything but a failed download is a refusal, as to an embedded page whose storage is blocked.
      if (error.name !== "TypeError") return console.info("The lab will not be kept for offline use.", error);
    }
    await chanceToRetry(wait);
  }
}

// A browser remembers a module that failed to load for as long as the page lives. So the front end
// imports none until its files have been seen to arrive; see frontend.py.
export const whenHere = (folder, names) =>
  Promise.all(names.map((name) => fetchLate(new URL(name, folder).href)));

// It gives up on a font for good too, unless that is declared afresh.
document.fonts.addEventListener("loadingerror", ({ fontfaces }) => {
  const families = fontfaces.map(({ family }) => family.replaceAll('"', ""));
  const sheet = [...document.styleSheets].find(({ href }) => href?.endsWith("/stlite.css"));
  [...(sheet?.cssRules ?? [])].forEach(async (rule, place) => {
    if (!(rule instanceof CSSFontFaceRule) || !families.some((family) => rule.cssText.includes(family)))
      return;
    await whenHere(sheet.href, [/url\("?([^")]+)/.exec(rule.cssText)[1]]);
    sheet.deleteRule(place);
    sheet.insertRule(rule.cssText, place);
  });
});
