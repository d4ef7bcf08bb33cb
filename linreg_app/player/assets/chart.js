// One Plotly chart that holds still, under a layer of marks that move.

import { html } from "./dom.js";
import { fitted } from "./fit.js";
import { fetchLate } from "./late.js";
import { Layer } from "./layer.js";
import { loadPlotly, plotlyAddress } from "./library.js";
import { solidUpdate } from "./marks.js";
import { darkTheme, paint } from "./paint.js";
import { same } from "./scenes.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };
const AXES = ["xaxis", "yaxis"];
const touchFirst = matchMedia("(pointer: coarse)");

/** The only use of Plotly's private state: where the plot area is, and how it maps data to pixels. */
function viewOf(plot) {
  const { xaxis, yaxis } = plot._fullLayout;
  const scale = (axis) => {
    const [from, to] = axis.range;
    const [start, length] = axis === xaxis ? [0, axis._length] : [axis._length, -axis._length];
    const perUnit = length / (to - from);
    const log = axis.type === "log";
    return [
      (value) => start + ((log ? Math.log10(Math.max(value, 1e-320)) : value) - from) * perUnit,
      (pixels) => (log ? 10 ** (from + (pixels - start) / perUnit) : from + (pixels - start) / perUnit),
    ];
  };
  const [[x, dataX], [y, dataY]] = [scale(xaxis), scale(yaxis)];
  return {
    x,
    y,
    dataX,
    dataY,
    left: xaxis._offset,
    top: yaxis._offset,
    width: xaxis._length,
    height: yaxis._length,
  };
}

export class Chart {
  view = null;
  zoom = null;
  #frames = null;
  #drawn = null;
  #awaited = null;
  #download = null;
  #restyling = false;
  #turning = false;

  constructor(onView = () => {}) {
    this.onView = onView;
    this.plot = html("div", { class: "lp-plot" });
    this.backdrop = new Layer("lp-backdrop");
    this.marks = new Layer("lp-marks");
    const layers = [this.backdrop.element, this.plot, this.marks.element];
    this.element = html("div", { class: "lp-chart", role: "img" }, layers);
    // Plotly drops a camera that is being turned if the chart changes under it.
    this.plot.addEventListener("pointerdown", () => (this.#turning = true));
  }

  release() {
    this.#turning = false;
  }

  async show(spec) {
    this.#awaited = spec;
    const plotly = await loadPlotly(spec.solid).catch(() => null);
    if (!plotly) return this.#showLater(spec.solid);
    this.#awaited = null;
    if (spec.zoom_key !== this.spec?.zoom_key) this.zoom = null;
    if (this.plotly && spec.solid !== this.spec?.solid) this.clear();
    Object.assign(this, { plotly, spec });
    this.#frames = null;
    this.element.setAttribute("aria-label", spec.description);
    this.marks.show(spec.solid ? [] : spec.marks);
    this.backdrop.show(spec.backdrop);
    await this.refresh();
    if (this.view) this.backdrop.draw(this.view);
  }

  /** The chart stays empty until its library has come, and the rest of the player carries on. */
  #showLater(solid) {
    if (this.plotly) this.clear();
    this.spec = null;
    for (const layer of [this.backdrop, this.marks]) layer.show([]);
    if (this.#download) return;
    this.#download = fetchLate(plotlyAddress(solid)).then(async () => {
      this.#download = null;
      const frames = this.#frames;
      if (this.#awaited) await this.show(this.#awaited);
      if (frames) this.draw(frames);
    });
  }

  /** Plot the figure, unless this very figure is already there at this size and in this theme. */
  async refresh() {
    const { spec, element, plot } = this;
    const [width, height] = [element.clientWidth, element.clientHeight];
    if (!spec || !width || !height) return;
    const wanted = [spec.figure, width, height, darkTheme.matches, !this.zoom];
    if (same(wanted, this.#drawn)) return;
    const fresh = this.#drawn === null;
    this.#drawn = wanted;
    await this.#plot(width, height);
    // To keep one scale, Plotly widens an axis whenever a margin moves. Once they have settled, one will do.
    for (let tries = 2; tries && this.#drawn === wanted && this.#overwidened(); tries--)
      await this.#plot(width, height);
    if (fresh) plot.on("plotly_relayout", () => this.#zoomed());
    this.#measure();
  }

  #plot(width, height) {
    const { data, layout: drawn } = paint(this.spec.figure);
    const layout = fitted(drawn, width, height);
    // A finger on a chart scrolls the page; only a mouse draws a zoom box.
    if (touchFirst.matches && !this.spec.solid) layout.dragmode = false;
    this.zoom?.forEach((range, axis) => (layout[AXES[axis]].range = [...range]));
    return this.plotly.react(this.plot, data, layout, { ...CONFIG, scrollZoom: false });
  }

  #overwidened() {
    const asked = this.spec?.figure.layout;
    const length = ({ range: [from, to] }) => to - from;
    const widened = (axis) => length(this.plot.layout[axis]) > 1.000001 * length(asked[axis]);
    return asked?.yaxis?.scaleanchor && !this.zoom && AXES.every(widened);
  }

  async resetZoom() {
    this.zoom = null;
    this.#drawn = [];
    await this.refresh();
  }

  clear() {
    this.plotly.purge(this.plot);
    this.#drawn = this.view = null;
  }

  /** `frames` holds the frame of each run. */
  draw(frames) {
    this.#frames = frames;
    if (this.spec?.solid) this.#restyle();
    else if (this.view) this.marks.draw(this.view, frames);
  }

  #zoomed() {
    if (this.spec.solid) return;
    this.zoom = AXES.map((axis) => [...this.plot.layout[axis].range]);
    this.#measure();
  }

  #measure() {
    this.view = this.spec.solid ? null : viewOf(this.plot);
    const { left = 0, top = 0, width = 0, height = 0 } = this.view ?? {};
    const area = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    this.backdrop.element.style.cssText = this.marks.element.style.cssText = area;
    if (this.view) this.backdrop.draw(this.view);
    if (this.#frames) this.draw(this.#frames);
    this.onView();
  }

  /** WebGL redraws are slow on weak devices, so they take a third of the time at most and skip frames. */
  async #restyle() {
    if (this.#restyling || this.#drawn === null) return;
    this.#restyling = true;
    for (let shown = null; shown !== this.#frames && this.#frames && this.spec?.solid;) {
      const started = performance.now();
      if (!this.#turning) {
        shown = this.#frames;
        await this.moveSolids(shown);
      }
      await new Promise((resume) => setTimeout(resume, 30 + 2 * (performance.now() - started)));
    }
    this.#restyling = false;
  }

  moveSolids(frames) {
    const updates = this.spec.marks.map((mark) => solidUpdate(mark, frames[mark.run]));
    const merged = Object.fromEntries(
      Object.keys(updates[0]).map((key) => [key, updates.map((one) => one[key][0])]),
    );
    return this.plotly.restyle(
      this.plot,
      merged,
      this.spec.marks.map(({ trace }) => trace),
    );
  }
}
