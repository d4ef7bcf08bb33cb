// Loading plotly.js and the style sheets, each once. The 3-D bundle waits until a 3-D chart is asked for.

import { html } from "./dom.js";

const STYLES = ["player.css", "panels.css", "screens.css", "own-data.css"];

const loading = new Map();

function load(address, element, result = () => null) {
  if (!loading.has(address)) {
    const done = new Promise((resolve, reject) => {
      element.onload = () => resolve(result());
      element.onerror = () => {
        loading.delete(address);
        element.remove();
        reject(new Error(`Could not load ${address}`));
      };
      document.head.append(element);
    });
    loading.set(address, done);
  }
  return loading.get(address);
}

export const plotlyAddress = (solid) => window.linregSite[solid ? "plotly3d" : "plotly"];

export const styleAddresses = () =>
  window.linregSite.styles ?? STYLES.map((name) => window.linregSite.player + name);

export const loadPlotly = (solid) =>
  load(plotlyAddress(solid), html("script", { src: plotlyAddress(solid) }), () => window.Plotly);

const loadSheet = (href) => load(href, html("link", { rel: "stylesheet", href }));

export const loadStyle = () => Promise.all(styleAddresses().map(loadSheet));
