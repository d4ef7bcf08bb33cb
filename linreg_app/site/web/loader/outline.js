// What can be shown of any link before Python has come: its task in plain text, and an example's
// points. Nothing here runs or judges the link. docs/links.md describes its format.

import { html } from "./player/dom.js";
import { loadPlotly } from "./player/library.js";
import { paint } from "./player/paint.js";

// Four bytes for each character of the longest instructions.
const MOST_BYTES = 16_000;

function pairsOf(link) {
  let text = link;
  try {
    text = decodeURIComponent(link);
  } catch {
    // A stray "%" is Python's to complain of.
  }
  return new URLSearchParams(text.replaceAll("&amp;", "&").replace(/\s/g, ""));
}

async function unpacked(text) {
  if (!text?.startsWith("z.")) return text ?? "";
  const base64 = text.slice(2).replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let size = 0, piece; (piece = (await reader.read()).value); pieces.push(piece)) {
    if ((size += piece.length) > MOST_BYTES) throw new RangeError("The text is longer than a link may hold");
  }
  return new Blob(pieces).text();
}

async function wordsOf(pairs, read, language) {
  const [, lesson, question = 1] = /^([a-z-]+?)(?:-(\d).*)?$/.exec(pairs.get("lesson") ?? "") ?? [];
  if (lesson) return (await read(`lessons-${language}`))[`${lesson}-${question}`] ?? [];
  return Promise.all(["task.title", "task.instructions"].map((key) => unpacked(pairs.get(key))));
}

async function showTask(shell, pairs, read) {
  const [title, instructions] = await wordsOf(pairs, read, shell.language);
  if (!title && !instructions) return;
  const words = [
    title && html("p", { class: "lab-text lab-heading" }, title),
    instructions && html("p", { class: "lab-text" }, instructions),
  ];
  shell.controls.prepend(
    html(
      "div",
      { class: "lab-task", "data-testid": "early-task", "data-lesson": pairs.has("lesson") },
      words,
    ),
  );
}

async function showPoints(shell, pairs, read) {
  if (!shell.plan.examples.includes(pairs.get("data"))) return;
  const [{ columns, own_x, figure }, plotly] = await Promise.all([
    read(pairs.get("data")),
    loadPlotly(false),
  ]);
  const chosen = await Promise.all((pairs.get("x")?.split(",") ?? []).map(unpacked));
  const names = Object.keys(columns);
  const y = (await unpacked(pairs.get("y"))) || names.findLast((name) => !chosen.includes(name));
  const x = [...chosen, own_x, ...names.reverse()].find((name) => name !== y);
  if (!names.includes(x) || !names.includes(y)) return;
  const { data, layout } = paint(figure);
  Object.assign(data[0], { x: columns[x], y: columns[y] });
  [layout.xaxis.title.text, layout.yaxis.title.text] = [x, y];
  const plot = html("div");
  shell.stage.append(html("div", { class: "lab-points", role: "img", "aria-label": `${x}, ${y}` }, plot));
  await plotly.newPlot(plot, data, layout, { staticPlot: true, responsive: true });
}

/** `read(name)` fetches one of the build's outlines. A link that cannot be read is left to Python. */
export function showOutline(shell, read) {
  const pairs = pairsOf(shell.link);
  const parts = shell.preview ? [showTask] : [showTask, showPoints];
  return Promise.allSettled(parts.map((show) => show(shell, pairs, read)));
}
