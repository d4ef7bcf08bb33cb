// Files made in the browser: a slide of the frame on show, and the animation as one page.

import { Chart } from "./chart.js";
import { encode } from "./decode.js";
import { html, svg } from "./dom.js";
import { fillIn, count } from "./format.js";
import { fetchLate } from "./late.js";
import { swatch, SWATCH_WIDTH } from "./legend.js";
import { plotlyAddress, styleAddresses } from "./library.js";
import { paint } from "./paint.js";
import { readout } from "./panel.js";

// Laid out at 1280 × 720, so that the type is large, and saved at 1920 × 1080.
const SLIDE = { viewBox: "0 0 1280 720", width: 1920, height: 1080 };
const BOXES = [
  { x: 24, y: 104, width: 700, height: 580 },
  { x: 748, y: 104, width: 508, height: 244 },
  { x: 748, y: 404, width: 508, height: 280 },
];
const IMPORTS = /from "\.\/(\w+\.js)"/g;

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const dataAddress = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });

const font = () => getComputedStyle(document.body).getPropertyValue("--lab-font");

const words = (text, x, y, attributes = {}) => svg("text", { x, y, "font-size": 17, ...attributes }, text);

/** The panel drawn afresh, out of sight, at the size of its box on the slide. */
async function panelPicture(panel, frames, { x, y, width, height }) {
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
  const area = chart.view && {
    x: chart.view.left,
    y: chart.view.top,
    width: chart.view.width,
    height: chart.view.height,
  };
  const [backdrop, marks] = [chart.backdrop, chart.marks].map(
    ({ element }) => area && svg("svg", area, ...element.children),
  );
  chart.clear();
  chart.element.remove();
  const caption = words(spec.caption, 0, height + 6, { "font-size": 11 });
  const reading = readout(spec, frames.at(-1), panel.scene.digits);
  const heading = [
    words(spec.title, 0, -28, { "font-weight": 700 }),
    words(reading, width, -28, { "text-anchor": "end" }),
  ];
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    heading,
    legend(spec.legend, 0, -20),
    backdrop,
    figure,
    marks,
    caption,
  );
}

function legend(entries, x, y) {
  const pen = html("canvas").getContext("2d");
  pen.font = `13px ${font()}`;
  let across = x;
  return entries.map(({ style, label }) => {
    const name = words(label, SWATCH_WIDTH + 4, 12, { "font-size": 13 });
    const entry = svg("g", { transform: `translate(${across} ${y})` }, swatch(paint(style)), name);
    across += SWATCH_WIDTH + 20 + pen.measureText(label).width;
    return entry;
  });
}

export async function slide({ scene, panels, playhead }, format) {
  const frames = playhead.reels.map((reel) => reel.frameAt(playhead.step));
  const { color, paper_color } = paint({ color: "var(--lab-ink)", paper_color: "var(--lab-card)" });
  const step = fillIn(scene.text.step_of, { step: count(playhead.step), last: count(playhead.last) });
  const picture = svg(
    "svg",
    { ...SLIDE, fill: color, "font-family": font() },
    svg("rect", { width: "100%", height: "100%", fill: paper_color }),
    words(scene.title, 24, 38, { "font-size": 24, "font-weight": 700 }),
    words(step, 1256, 38, { "font-size": 24, "text-anchor": "end" }),
    await Promise.all(panels.map((panel, slot) => panelPicture(panel, frames, BOXES[slot]))),
    legend(scene.race?.rows ?? [], 24, 694),
  );
  const drawing = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  if (format === "svg") return drawing;
  const image = html("img", { src: await dataAddress(drawing) });
  await image.decode();
  const canvas = html("canvas", { width: SLIDE.width, height: SLIDE.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const fetchText = async (address) => (await fetchLate(address)).text();

const inline = (text, type) => dataAddress(new Blob([text], { type: `${type};charset=utf-8` }));

/** Every module that `name` needs, as entries of an import map. */
async function gather(name, imports) {
  if (`player/${name}` in imports) return;
  imports[`player/${name}`] = null;
  const source = await fetchText(window.linregSite.player + name);
  imports[`player/${name}`] = await inline(source.replace(IMPORTS, 'from "player/$1"'), "text/javascript");
  await Promise.all([...source.matchAll(IMPORTS)].map(([, needed]) => gather(needed, imports)));
}

/** This same player with its scene, its styles and Plotly inside, so that it plays with no network. */
export async function page({ scene }, pageStyle) {
  const imports = {};
  await gather("main.js", imports);
  const solid = scene.panels.some((panel) => panel.solid);
  const plotly = await inline(await fetchText(plotlyAddress(solid)), "text/javascript");
  const styles = await Promise.all(
    styleAddresses().map(async (sheet) => inline(await fetchText(sheet), "text/css")),
  );
  const message = { scene_id: 0, scene: encode(scene), cue: { id: 0, step: "play" } };
  const json = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");
  const start = `import { showSaved } from "player/main.js";
    const plotly = ${json(plotly)};
    window.linregSite = { plotly, plotly3d: plotly, styles: ${json(styles)} };
    showSaved(document.querySelector("main"), ${json(message)});`;
  const root = html(
    "html",
    { lang: scene.text.language_tag },
    html(
      "head",
      {},
      html("meta", { charset: "utf-8" }),
      html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      html("link", { rel: "icon", href: "data:," }),
      html("title", {}, scene.title),
      html("style", {}, pageStyle),
      html("script", { type: "importmap" }, json({ imports })),
    ),
    html(
      "body",
      { class: "lab-saved" },
      html("h1", { class: "lab-title" }, scene.title),
      html("main"),
      html("script", { type: "module" }, start),
    ),
  );
  return new Blob(["<!doctype html>", root.outerHTML], { type: "text/html" });
}
