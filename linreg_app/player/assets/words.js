// The marks that are words: a runner's letter, a named number, and the heights of contours.

import { setText, svg } from "./dom.js";
import { number } from "./format.js";
import { Pen } from "./pen.js";
import { sizeToFit, widthOf } from "./typeset.js";

const SMALLEST_NOTE = 10;

const text = ({ color, width, halo_color }, weight, anchor, words = "") =>
  svg(
    "text",
    {
      fill: color,
      stroke: halo_color,
      "stroke-width": 3,
      "stroke-linejoin": "round",
      "paint-order": "stroke",
      "font-size": width,
      "font-weight": weight,
      "text-anchor": anchor,
    },
    words,
  );

function put(element, visible, x, y) {
  element.setAttribute("visibility", visible ? "visible" : "hidden");
  element.setAttribute("x", (visible && Math.round(x)) || 0);
  element.setAttribute("y", (visible && Math.round(y)) || 0);
}

const within = (value, low, high) => Math.max(low, Math.min(value, high));
const pixels = (mark, view, frame) => [view.x(frame.glided(mark.x)), view.y(frame.glided(mark.y))];

/** `taken` holds the words drawn so far in this frame. A label that would meet them goes to the nearest free line. */
function label(mark) {
  const { width } = mark.style;
  const element = text(mark.style, 700, "end", mark.text);
  const length = widthOf(mark.text, width, 700);
  const draw = (view, frame, taken) => {
    const [across, down] = pixels(mark, view, frame);
    const [x, wanted] = [
      within(across - mark.shift * width, Math.max(width, length), view.width),
      within(down - 7, width, view.height),
    ];
    const free = (y) =>
      y === within(y, width, view.height) &&
      taken.every(
        (one) => one.x <= x - length || x <= one.x - one.length || Math.abs(one.y - y) > 0.9 * width,
      );
    const y = [0, -1, 1, -2, 2, -3, 3].map((lines) => wanted + lines * width).find(free) ?? wanted;
    const inside = new Pen(view).inside(across, down);
    if (inside) taken.push({ x, y, length });
    put(element, inside, x, y);
  };
  return { element, draw };
}

/** Where a note goes: `lift` lines above its point, on the side to which the track `away_from` slopes down. */
function beside(mark, view, frame, width) {
  const size = mark.style.width;
  const [across, down] = pixels(mark, view, frame);
  const x = across + (frame.exact(mark.away_from) > 0 ? -1 : 1) * (width / 2 + 0.8 * size);
  const inside = new Pen(view).inside(across, down);
  return [inside, within(x, width / 2, view.width - width / 2), down - mark.lift * size];
}

/** "text = value", beside a point or else in a `row` at the top of the chart. */
function note(mark) {
  const element = text(mark.style, 600, "middle");
  element.dataset.note = mark.value;
  const draw = (view, frame) => {
    const said = (name) => `${name} = ${number(frame.exact(mark.value))}`;
    // On a narrow chart "name = formula = value" loses its formula before it gets too small to read.
    const fits = widthOf(said(mark.text), SMALLEST_NOTE, 600) <= view.width - 4;
    const words = said(fits ? mark.text : mark.text.split(" = ")[0]);
    const size = sizeToFit(words, view.width - 4, mark.style.width, 600);
    const [inside, x, y] = mark.row
      ? [true, view.width / 2, 1.35 * mark.row * mark.style.width]
      : beside(mark, view, frame, widthOf(words, size, 600));
    const over = mark.not_last && frame.position === frame.tracks.step.length - 1;
    setText(element, words);
    element.setAttribute("font-size", size);
    put(element, inside && !over, x, y);
  };
  return { element, draw };
}

/** Each of `tags` goes on the first of its places that is in view, and clear of `avoid` and of the others. */
function tags(mark) {
  const size = mark.style.width;
  const element = svg("g", { "data-mark": "tags" });
  let drawn = null;
  let shown = [];
  const place = (view) => {
    [drawn, shown] = [view, []];
    const box = ([x, y], half) => ({ x: view.x(x), y: view.y(y), half });
    const taken = Array.from(mark.avoid, (place) => box(place, size));
    const free = ({ x, y, half }) =>
      x === within(x, half, view.width - half) &&
      y === within(y, size, view.height - size) &&
      taken.every((one) => Math.abs(one.x - x) > one.half + half || Math.abs(one.y - y) > 1.4 * size);
    element.replaceChildren();
    for (const tag of mark.tags) {
      const half = widthOf(tag.text, size) / 2 + 4;
      const found = Array.from(tag.places, (place) => box(place, half)).find(free);
      if (!found) continue;
      taken.push(found);
      shown.push({ x: found.x + half, y: found.y + size / 3, length: 2 * half });
      put(element.appendChild(text(mark.style, 400, "middle", tag.text)), true, found.x, found.y + size / 3);
    }
  };
  const draw = (view, _, taken) => {
    if (view !== drawn) place(view);
    taken.push(...shown);
  };
  return { element, draw };
}

export const WORDS = { label, note, tags };
