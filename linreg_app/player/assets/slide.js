// The frame on show as a picture for a slide.

import { Chart } from "./chart.js";
import { html, svg } from "./dom.js";
import { count, fillIn } from "./format.js";
import { swatch, SWATCH_WIDTH } from "./legend.js";
import { paint } from "./paint.js";
import { reading } from "./readout.js";
import { dataAddress } from "./save.js";
import { font, sizeToFit, widthOf } from "./typeset.js";

// Laid out at 1280 × 720, so that the type is large, and saved at 1920 × 1080.
const SLIDE = { viewBox: "0 0 1280 720", width: 1920, height: 1080 };
const [LEFT, MIDDLE, RIGHT, TOP, BOTTOM] = [24, 736, 1256, 72, 708];
const GAP = 24;
const LINE = 19;

/** Text that is `size` high, or smaller if it would be wider than `room`. */
function words(text, x, y, { room, size = 17, weight = 400, anchor = "start" }) {
  const look = {
    "font-size": sizeToFit(text, room, size, weight),
    "font-weight": weight,
    "text-anchor": anchor,
  };
  return svg("text", { x, y, ...look }, text);
}

const moved = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, ...children);

/** The entries side by side, on as many lines as `room` needs. */
function legend(entries, room, size) {
  const indent = SWATCH_WIDTH + 4;
  let [across, line] = [0, 0];
  const elements = entries.map(({ style, label }) => {
    const width = indent + widthOf(label, size);
    if (across && across + width > room) [across, line] = [0, line + 1];
    const name = words(label, indent, 12, { room: room - indent, size });
    const entry = moved(across, line * LINE, swatch(paint(style)), name);
    across += width + 16;
    return entry;
  });
  return { elements, height: entries.length ? (line + 1) * LINE : 0 };
}

/** The panel's chart drawn afresh, out of sight, at this size. */
async function chartPicture(panel, frames, width, height) {
  const chart = new Chart();
  chart.element.style.cssText = `position:fixed;left:-9999px;top:0;width:${width}px;height:${height}px`;
  document.body.append(chart.element);
  const spec = structuredClone(panel.spec);
  if (spec.solid) spec.figure.layout.scene.camera = panel.chart.plot.layout.scene.camera;
  Object.assign(chart, { spec, zoom: panel.chart.zoom });
  await chart.show(spec);
  if (spec.solid) await chart.moveSolids(frames);
  else chart.draw(frames);
  const address = await chart.plotly.toImage(chart.plot, { format: "svg", width, height });
  const source = decodeURIComponent(address.slice(address.indexOf(",") + 1));
  const figure = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const { view } = chart;
  const area = view && { x: view.left, y: view.top, width: view.width, height: view.height };
  const [backdrop, marks] = [chart.backdrop, chart.marks].map(
    ({ element }) => area && svg("svg", area, ...element.children),
  );
  chart.clear();
  chart.element.remove();
  return [backdrop, figure, marks];
}

async function panelPicture(panel, frames, { x, y, width, height }) {
  const { spec, scene } = panel;
  const beside = width - widthOf(spec.title, 17, 700) - GAP;
  const numbers = reading(spec, frames.at(-1), scene.digits);
  const ownLine = widthOf(numbers, 14) > beside;
  const headed = 26 + ownLine * LINE;
  const key = legend(spec.legend, width, 13);
  const above = headed + key.height;
  const below = spec.caption ? LINE : 0;
  return moved(
    x,
    y,
    words(spec.title, 0, 18, { room: width, weight: 700 }),
    ownLine
      ? words(numbers, 0, 18 + LINE, { room: width })
      : words(numbers, width, 18, { room: beside, anchor: "end" }),
    moved(0, headed, key.elements),
    moved(0, above, await chartPicture(panel, frames, width, height - above - below)),
    words(spec.caption, 0, height - 5, { room: width, size: 12 }),
  );
}

/** Where each panel goes, by the name of its place on the page. */
function boxes(bottom) {
  const small = { x: MIDDLE + GAP / 2, width: RIGHT - MIDDLE - GAP / 2, height: (bottom - TOP) / 2 };
  return {
    first: { x: LEFT, y: TOP, width: MIDDLE - GAP / 2 - LEFT, height: bottom - TOP },
    second: { ...small, y: TOP },
    third: { ...small, y: TOP + small.height },
  };
}

export async function slide({ scene, panels, playhead }, format) {
  const frames = playhead.reels.map((reel) => reel.frameAt(playhead.step));
  const { color, paper_color } = paint({ color: "var(--lab-ink)", paper_color: "var(--lab-card)" });
  const step = fillIn(scene.text.step_of, { step: count(playhead.step), last: count(playhead.last) });
  const room = RIGHT - LEFT;
  const runners = scene.race?.rows ?? [];
  const key = legend(runners, room, 15);
  const places = boxes(BOTTOM - key.height - 4);
  const picture = svg(
    "svg",
    { ...SLIDE, fill: color, "font-family": font() },
    svg("rect", { width: "100%", height: "100%", fill: paper_color }),
    words(scene.title, LEFT, 36, { room: room - widthOf(step, 24) - GAP, size: 24, weight: 700 }),
    words(step, RIGHT, 36, { room, size: 24, anchor: "end" }),
    words(scene.caption, LEFT, 60, { room }),
    await Promise.all(
      panels.map((panel) => panelPicture(panel, frames, places[panel.element.dataset.place])),
    ),
    moved(LEFT, BOTTOM - key.height, key.elements),
  );
  const drawing = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  if (format === "svg") return drawing;
  const image = html("img", { src: await dataAddress(drawing) });
  await image.decode();
  const canvas = html("canvas", { width: SLIDE.width, height: SLIDE.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
