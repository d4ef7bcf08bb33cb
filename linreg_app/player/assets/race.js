// The table that names and compares the runs of a race. What is `lp-told` waits for the ending.

import { html, iconButton, rebuild, table } from "./dom.js";
import { legendEntry } from "./legend.js";

const told = (words, tag = "span") => html(tag, { class: "lp-told" }, words);

export function showRace(element, race, send) {
  element.hidden = !race;
  if (!race) return;
  const { details } = race;
  const toggle = () => send({ type: "view", name: "race_details", value: !details.value });
  const more =
    details &&
    iconButton("more", details.label, toggle, {
      "data-name": "details",
      "aria-pressed": String(details.value),
    });
  const buttons = Boolean(more) || race.rows.some(({ remove }) => remove);
  const last = (control) => (buttons ? [control] : []);
  const rows = race.rows.map(({ style, label, about, results, won, remove }, index) => [
    legendEntry({ style, label }),
    ...results.map((words) => told(words, won ? "strong" : "span")),
    ...about,
    ...last(remove && iconButton("close", remove, () => send({ type: "unpin", index }))),
  ]);
  rebuild(
    element,
    table([...race.heads, ...last(more || race.buttons)], rows, {
      "aria-label": race.title,
      "data-testid": "race",
    }),
    html("p", { "data-testid": "race-result" }, `${race.notes} `, told(race.result, "strong")),
  );
}
