// The moving marks. Python says what each one is made of; this only traces it for one frame.

import { svg } from "./dom.js";
import { Pen } from "./pen.js";
import { WORDS } from "./words.js";

const FAINT = 0.35;

/** All the model that the browser knows: a row that Python sent, times the frame's parameters. */
export function times(row, parameters) {
  let sum = 0;
  for (let i = 0; i < row.length; i++) sum += row[i] * parameters[i];
  return sum;
}

function eachPrediction({ x, rows }, frame, use) {
  const parameters = frame.glided("parameters");
  for (let i = 0; i < x.length; i++) use(x[i], times(rows[i], parameters), i);
}

function eachSoFar({ x, y }, { tracks, position }, use) {
  for (let i = 0; i <= position; i++) use(tracks[x][i], tracks[y][i]);
}

const TRACERS = {
  crowd: (pen, { x, y }) => x.forEach((across, i) => pen.dot(across, y[i])),
  line: (pen, { x, y }) => x.forEach((across, i) => pen.lineTo(across, y[i])),
  curve: (pen, mark, frame) => eachPrediction(mark, frame, (x, y) => pen.lineTo(x, y)),
  errors: (pen, mark, frame) =>
    eachPrediction(mark, frame, (x, y, i) => pen.upright(x, mark.y[i], y, mark.squares)),
  predictions: (pen, mark, frame) => eachPrediction(mark, frame, (x, y) => pen.dot(x, y)),
  residuals: (pen, mark, frame) => eachPrediction(mark, frame, (x, y, i) => pen.dot(x, mark.y[i] - y)),
  batch(pen, mark, frame) {
    const bits = frame.exact("batch");
    const lit = (i) => bits[i >> 3] & (128 >> (i & 7));
    if (mark.rows) eachPrediction(mark, frame, (x, y, i) => lit(i) && pen.dot(x, mark.y ? mark.y[i] - y : y));
    else mark.x.forEach((x, i) => lit(i) && pen.dot(x, mark.y[i]));
  },
  trail(pen, mark, frame) {
    // The trail of a run that is lost ends where it leaves the chart, or it would cross it over and over.
    let [entered, left] = [false, false];
    const to = (x, y) => {
      if (left) return;
      pen.lineTo(x, y);
      if (!("lost_from" in mark)) return;
      const inside = pen.inside(pen.view.x(x), pen.view.y(y));
      left = entered && !inside;
      entered ||= inside;
    };
    eachSoFar(mark, frame, to);
    to(frame.glided(mark.x), frame.glided(mark.y));
  },
  beads: (pen, mark, frame) => eachSoFar(mark, frame, (x, y) => pen.dot(x, y)),
  head: (pen, mark, frame) => pen.dot(frame.glided(mark.x), frame.glided(mark.y)),
  shape(pen, mark, frame) {
    const heights = frame.glided(mark.y);
    (typeof mark.x === "string" ? frame.glided(mark.x) : mark.x).forEach((x, i) => pen.lineTo(x, heights[i]));
  },
  arrow: (pen, mark, frame) =>
    pen.arrow(frame.glided(mark.x), frame.glided(mark.y), 4 + 2 * mark.style.width),
};

export const strokeOf = ({ color, width, dash, opacity, fill, crisp }) => ({
  stroke: color,
  "stroke-width": width,
  "stroke-dasharray": dash?.map((length) => length * width).join(" "),
  "stroke-opacity": opacity,
  "stroke-linecap": crisp ? "butt" : "round",
  "stroke-linejoin": "round",
  "shape-rendering": crisp && "crispEdges",
  fill: fill ? color : "none",
  "fill-opacity": fill,
});

function traced(mark) {
  const element = svg("path", { "data-mark": mark.kind, ...strokeOf(mark.style) });
  let drawn = null;
  const draw = (view, frame) => {
    const pen = new Pen(view);
    TRACERS[mark.kind](pen, mark, frame);
    if (pen.path !== drawn) element.setAttribute("d", (drawn = pen.path));
    if ("lost_from" in mark)
      element.setAttribute("opacity", frame.exact("step") < mark.lost_from ? 1 : FAINT);
  };
  return { element, draw };
}

/** The element for `mark`, and `draw(view, frame)`, which moves it. One that is `held` does not glide. */
export function createMark(mark) {
  const { element, draw } = (WORDS[mark.kind] ?? traced)(mark);
  return { element, draw: mark.held ? (view, frame) => draw(view, { ...frame, glided: frame.exact }) : draw };
}

/** In 3-D the moving marks are Plotly traces: the new data for the trace `mark.trace`. */
export function solidUpdate(mark, frame) {
  if (mark.kind === "plane") return { z: [mark.rows.map((row) => times(row, frame.glided("parameters")))] };
  const soFar = (name) => [...frame.tracks[name].slice(0, frame.position + 1), frame.glided(name)];
  const values = (name) => [mark.kind === "head" ? [frame.glided(name)] : soFar(name)];
  return { x: values(mark.x), y: values(mark.y), z: values(mark.z) };
}
