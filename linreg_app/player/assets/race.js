// The table that names and compares the runs of a race.

import { iconButton, rebuild, table } from "./dom.js";
import { legendEntry } from "./legend.js";

export function showRace(element, race, send) {
  element.hidden = !race;
  if (!race) return;
  const rows = race.rows.map(({ style, label, cells, remove }, index) => [
    legendEntry({ style, label }),
    ...cells,
    remove && iconButton("close", remove, () => send({ type: "unpin", index })),
  ]);
  // The last column is for the buttons alone.
  const width = race.heads.length - !race.rows.some(({ remove }) => remove);
  rebuild(
    element,
    table(
      race.heads.slice(0, width),
      rows.map((row) => row.slice(0, width)),
      { "aria-label": race.title, "data-testid": "race" },
    ),
  );
}
