// Terms that explain themselves on a tap. Python finds them in a sentence; see terms.py.

import { html } from "./dom.js";

const MARGIN = 8;

/** `parts` are [text, its explanation or null]. */
export const withTerms = (parts) =>
  parts.map(([text, means]) =>
    means ? html("dfn", { role: "button", tabindex: 0, "data-means": means }, text) : text,
  );

const note = html("p", { class: "lab-meaning", role: "status", "data-testid": "meaning" });
let open = null;

function explain(term) {
  open = term?.dataset.means === open?.dataset.means ? null : term;
  if (!open) return note.remove();
  note.textContent = "";
  document.body.append(note);
  note.textContent = term.dataset.means;
  const { left, top, bottom } = term.getBoundingClientRect();
  const fits = bottom + note.offsetHeight + MARGIN < innerHeight;
  note.style.top = `${fits ? bottom + 4 : top - note.offsetHeight - 4}px`;
  note.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - note.offsetWidth - MARGIN))}px`;
}

const termAt = ({ target }) => target.closest?.("[data-means]") ?? null;

addEventListener("click", (event) => explain(termAt(event)), true);
addEventListener("scroll", () => open && explain(null), true);
addEventListener(
  "keydown",
  (event) => {
    const asked = ["Enter", " "].includes(event.key) && termAt(event);
    if (asked || (open && event.key === "Escape")) event.preventDefault();
    explain(asked || null);
  },
  true,
);
