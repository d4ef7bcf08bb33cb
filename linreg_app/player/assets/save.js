// Saving a file from the browser, and the animation as one page.

import { encode } from "./decode.js";
import { html } from "./dom.js";
import { fetchLate } from "./late.js";
import { plotlyAddress, styleAddresses } from "./library.js";

const IMPORTS = /from "\.\/(\w+\.js)"/g;

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const dataAddress = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });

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

/** The scene with nothing in it that only Python could answer. */
export const withoutPython = (scene) => ({
  ...scene,
  present: false,
  rate: null,
  verdict: { ...scene.verdict, label: null },
  race: scene.race && {
    ...scene.race,
    details: null,
    rows: scene.race.rows.map((row) => ({ ...row, remove: null })),
  },
  panels: scene.panels.map((panel) => ({ ...panel, controls: [], gesture: null, hint: "" })),
});

/** This same player with its scene, its styles and Plotly inside, so that it plays with no network. */
export async function page({ scene }, pageStyle) {
  const imports = {};
  await gather("main.js", imports);
  const solid = scene.panels.some((panel) => panel.solid);
  const plotly = await inline(await fetchText(plotlyAddress(solid)), "text/javascript");
  const styles = await Promise.all(
    styleAddresses().map(async (sheet) => inline(await fetchText(sheet), "text/css")),
  );
  const message = { scene_id: 0, scene: encode(withoutPython(scene)), cue: { id: 0, step: "play" } };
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
      html("header", {}, html("h1", { class: "lab-title" }, scene.title), html("span", {}, scene.caption)),
      html("main"),
      html("script", { type: "module" }, start),
    ),
  );
  return new Blob(["<!doctype html>", root.outerHTML], { type: "text/html" });
}
