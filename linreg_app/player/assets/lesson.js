// The card that activities/views/lesson_card.py draws: when its explanation shows, where the keyboard and the page
// go after its buttons, and which of them a clicker presses.

const LEADS_ON = ":is(.st-key-task, .st-key-lessons) .stButton button, .lp-verdict button[data-begins=true]";

const find = (selector) => document.querySelector(selector);

let card = null;
let state = {};
// A link must not take the keyboard, least of all from a course page around the lab. A button may.
let pressed = false;

addEventListener("click", ({ target }) => (pressed = Boolean(target.closest?.(LEADS_ON))), true);

/** Once the page has been drawn, and a dialog over it has given the keyboard back. */
function whenFree(action) {
  requestAnimationFrame(() => (find(".st-key-lab")?.inert ? whenFree(action) : action()));
}

function focusWords() {
  const words = find(".st-key-lesson-now");
  if (!words) return;
  words.tabIndex = -1;
  words.focus({ preventScroll: true });
  card.scrollTo(0, 0);
}

/** An explanation, once told, stays when the student goes back through the run. */
function tell() {
  if (!card || card.dataset.told) return;
  const { cue, untold } = find(".lp-player")?.dataset ?? {};
  // Until the player has this cue, it is showing the run before.
  if (state.waits && !(Number(cue) >= state.cue && untold === "false")) return;
  const hadKeyboard = card.contains(document.activeElement);
  card.dataset.told = "true";
  if (hadKeyboard) focusWords();
}

new MutationObserver(tell).observe(document.body, {
  subtree: true,
  attributeFilter: ["data-untold", "data-cue"],
});

function unmount(element) {
  if (element.isConnected || find(".st-key-lesson-now")) return;
  if (pressed) whenFree(() => find(".st-key-open-lessons button")?.focus({ preventScroll: true }));
  [card, state, pressed] = [null, {}, false];
}

export function mount({ data, parentElement }) {
  const moved = data.place !== state.place;
  // Another trial of the same question changes the charts alone.
  const shown = pressed && (moved || data.cue !== state.cue);
  [card, state] = [parentElement.closest(".st-key-task"), data];
  if (moved) delete card?.dataset.told;
  tell();
  if (shown) {
    pressed = false;
    whenFree(() => {
      if (moved) focusWords();
      // On a phone the card holds still while the page scrolls, so what it speaks of is brought to it.
      if (!card || getComputedStyle(card).position !== "fixed") return;
      find(data.on_paper ? ".st-key-sections" : ".lab-title").scrollIntoView({
        block: data.on_paper ? "start" : "end",
      });
    });
  }
  return () => unmount(parentElement);
}

function press(...keys) {
  const buttons = keys.map((key) => find(`.st-key-${key} button`));
  const button = buttons.find((one) => one?.offsetParent);
  button?.click();
  return Boolean(button);
}

export const choose = (index) => press(`predict-${index}`);

/** Returns whether the lesson moved on. While the run that it waits for is paused, a clicker steps that. */
export function goOn({ playing, step, last }) {
  if (state.waits && !playing && step < last) return false;
  return state.place?.endsWith("-done")
    ? press("lesson-skip", "lesson-next")
    : press("lesson-reveal", "trial-0");
}
