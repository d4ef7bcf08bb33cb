// The second click of a double click would land on whatever the first has put in the button's place: the
// next fix, or the next question's answer.

// Random is meant to be pressed again and again.
const ONCE = '.lp-verdict button, [data-testid="stElementContainer"]:not(.st-key-random) .stButton button';

addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest?.(ONCE) && event.stopPropagation(),
  true,
);
