// Taking hold of a chart: picking a place, dragging the line or the point on a curve, and drawing points.
// These report positions only; Python works out what they mean.

import { html, setLabel, svg } from "./dom.js";
import { times } from "./marks.js";

const TAP_PIXELS = 6;
const REACH_PIXELS = { mouse: 12, pen: 16, touch: 24 };
const DOUBLE_TAP_MS = 500;
const STRIDES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const NUDGE_PIXELS = { ArrowUp: -4, ArrowDown: 4 };

/** Follow a press until it ends. `move` is called once it has become a drag, `tap` if it never did. */
function follow(down, { move, tap, end }) {
  const following = new AbortController();
  let dragged = false;
  const on = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), following);
  const finish = () => {
    following.abort();
    end?.();
  };
  on("pointermove", (event) => {
    dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TAP_PIXELS;
    if (dragged) move?.(event);
  });
  on("pointerup", () => {
    if (!dragged) tap?.();
    finish();
  });
  on("pointercancel", finish);
}

export class Gestures {
  gesture = null;
  #strokes = 0;
  #lastTap = null;
  // From a line's first move until Python has answered its last: its ends, and which of them moved.
  #held = null;
  // Likewise for the point on a curve: the model that it was taken from, and its value now.
  #slid = null;

  constructor(chart, player) {
    Object.assign(this, { chart, player });
    this.handles = [0, 1].map((end) =>
      html("button", {
        type: "button",
        class: "lp-handle",
        onpointerdown: (event) => this.#dragLine(event, [end]),
        onkeydown: (event) => this.#nudge(event, end),
      }),
    );
    this.grip = svg("path", { class: "lp-grip", onpointerdown: (event) => this.#dragLine(event, [0, 1]) });
    this.line = html(
      "div",
      { class: "lp-line", hidden: true },
      svg("svg", { "aria-hidden": "true" }, this.grip),
      this.handles,
    );
    this.point = html("div", {
      class: "lp-point",
      role: "slider",
      tabindex: 0,
      hidden: true,
      onpointerdown: (event) => this.#dragPoint(event),
      onkeydown: (event) => this.#nudgePoint(event),
    });
    this.carried = html("div", { class: "lp-carried", hidden: true });
    this.sheet = html(
      "div",
      { class: "lp-sheet", hidden: true, onpointerdown: (event) => this.#drawPoint(event) },
      this.carried,
    );
    // A finger on a point drags it; anywhere else it still scrolls the page.
    const holdPage = (event) => this.#nearest(event.touches[0], "touch") && event.preventDefault();
    this.sheet.addEventListener("touchstart", holdPage, { passive: false });
    this.element = html("div", { class: "lp-gestures" }, this.line, this.point, this.sheet);
    chart.element.addEventListener("pointerdown", (event) => this.#pick(event));
  }

  setScene(gesture, text) {
    this.gesture = gesture;
    this.sheet.hidden = gesture?.kind !== "points";
    this.chart.element.dataset.gesture = gesture?.kind ?? "";
    this.handles.forEach((handle, end) => setLabel(handle, text[end ? "right_handle" : "left_handle"]));
    if (gesture?.kind !== "slide") return;
    setLabel(this.point, gesture.label);
    this.point.setAttribute("aria-valuemin", gesture.bounds[0]);
    this.point.setAttribute("aria-valuemax", gesture.bounds[1]);
  }

  /** Put the layer over the plot area, and the handles on the line while it stands still. */
  place(frame = this.frame) {
    this.frame = frame;
    const { view } = this.chart;
    const kind = view && frame && !this.player.playhead.playing && this.gesture?.kind;
    const grabbable = kind === "line";
    this.#placePoint(kind === "slide" && "height" in frame.tracks);
    if (this.line.hidden === grabbable) this.line.hidden = !grabbable;
    if (view && view !== this.placed) this.element.style.cssText = this.chart.marks.element.style.cssText;
    this.placed = view;
    if (!grabbable) return;
    const ends = this.#ends().map(([x, y]) => [view.x(x), Math.max(0, Math.min(view.y(y), view.height))]);
    ends.forEach(([across, down], end) => {
      this.handles[end].style.translate = `${across}px ${down}px`;
      this.handles[end].hidden = across < 0 || across > view.width;
    });
    this.grip.setAttribute("d", `M${ends[0]}L${ends[1]}`);
  }

  #placePoint(wanted) {
    const { point, frame } = this;
    const { view } = this.chart;
    const across = wanted && view.x(frame.exact("value"));
    const shown = wanted && across >= 0 && across <= view.width;
    if (point.hidden === shown) point.hidden = !shown;
    if (!shown) return;
    point.style.translate = `${across}px ${Math.max(0, Math.min(view.y(frame.exact("height")), view.height))}px`;
    point.setAttribute("aria-valuenow", frame.exact("value").toPrecision(4));
  }

  #pointNow() {
    const { exact } = this.frame;
    return this.#slid ?? { parameters: [...exact("parameters")], value: exact("value") };
  }

  /** The point stops on multiples of `stride`, so that its numbers are round. */
  #movePoint({ parameters }, to, stride) {
    const [low, high] = this.gesture.bounds;
    this.#slid = { parameters, value: Math.max(low, Math.min(Math.round(to / stride) * stride, high)) };
    this.player.send({ type: "slide", along: this.gesture.along, ...this.#slid }, "slide");
  }

  #dragPoint(down) {
    const from = this.#pointNow();
    const grip = this.#place(down)[0] - from.value;
    const move = (event) => {
      if (this.gesture?.kind !== "slide") return;
      this.player.drag.begin("point");
      this.#movePoint(from, this.#place(event)[0] - grip, this.gesture.stride / 5);
    };
    follow(down, { move, end: () => this.player.drag.end() });
  }

  #nudgePoint(event) {
    if (!STRIDES[event.key]) return;
    event.preventDefault();
    const from = this.#pointNow();
    const { stride } = this.gesture;
    this.#movePoint(from, from.value + STRIDES[event.key] * stride * (event.shiftKey ? 5 : 1), stride);
  }

  #ends() {
    const { x, rows } = this.gesture;
    const [frame] = this.bend([this.frame]);
    return [0, 1].map((end) => [x[end], times(rows[end], frame.exact("parameters"))]);
  }

  #pixels({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  #place(event) {
    const { view } = this.chart;
    const [across, down] = this.#pixels(event);
    const within = (pixels, size) => Math.max(0, Math.min(pixels, size));
    return [view.dataX(within(across, view.width)), view.dataY(within(down, view.height))];
  }

  #pick(down) {
    const { view } = this.chart;
    const [across, below] = this.#pixels(down);
    if (this.gesture?.kind !== "pick" || down.button || !view) return;
    if (across < 0 || across > view.width || below < 0 || below > view.height) return;
    follow(down, { tap: () => this.player.send({ type: this.gesture.event, place: this.#place(down) }) });
  }

  /** The frames, with the current run's line where the student has put it. */
  bend(frames) {
    if (!this.#held || this.gesture?.kind !== "line") return frames;
    const heights = this.#held.ends.map(([, y]) => y);
    const parameters = this.gesture.through[this.#held.moved].map((row) => times(row, heights));
    const frame = frames.at(-1);
    const held = (read) => (name) => (name === "parameters" ? parameters : read(name));
    return frames.with(-1, { ...frame, exact: held(frame.exact), glided: held(frame.glided) });
  }

  /** Python has caught up. True if a line was being held. */
  letGo() {
    const held = this.#held;
    this.#held = this.#slid = null;
    return held !== null;
  }

  #moveLine(ends, moved) {
    this.#held = { ends, moved };
    this.player.send({ type: "line", ends, moved }, "line");
    this.player.draw();
  }

  #dragLine(down, moved) {
    const from = this.#ends();
    const move = (event) => {
      const height = this.#place(event)[1];
      const lift = height - this.#place(down)[1];
      const ends = from.map(([x, y], end) => [
        x,
        moved.length > 1 ? y + lift : moved[0] === end ? height : y,
      ]);
      this.player.drag.begin("line");
      this.#moveLine(ends, moved.at(-1));
    };
    follow(down, { move, end: () => this.player.drag.end() });
  }

  #nudge(event, end) {
    if (!NUDGE_PIXELS[event.key]) return;
    event.preventDefault();
    const { view } = this.chart;
    const ends = this.#ends();
    ends[end][1] = view.dataY(view.y(ends[end][1]) + NUDGE_PIXELS[event.key] * (event.shiftKey ? 6 : 1));
    this.#moveLine(ends, end);
  }

  #nearest(event, pointerType) {
    const { view } = this.chart;
    const { x, y } = this.gesture;
    const [across, down] = this.#pixels(event);
    const distances = Array.from(x, (_, i) => Math.hypot(view.x(x[i]) - across, view.y(y[i]) - down));
    const row = distances.indexOf(Math.min(...distances));
    return distances[row] <= (REACH_PIXELS[pointerType] ?? REACH_PIXELS.mouse) ? [x[row], y[row]] : null;
  }

  /** A tap on empty space adds a point, a tap on a point removes it, and a drag moves it. */
  #drawPoint(down) {
    if (down.button) return;
    const from = this.#nearest(down, down.pointerType);
    const stroke = ++this.#strokes;
    const edit = (to) => this.player.send({ type: "point", stroke, from, to }, `point ${stroke}`);
    const move = (event) => {
      this.carried.hidden = false;
      this.carried.style.translate = this.#pixels(event)
        .map((pixels) => `${pixels}px`)
        .join(" ");
      edit(this.#place(event));
    };
    const tap = () => {
      const last = this.#lastTap;
      this.#lastTap = down;
      // The second tap of a double one would remove a neighbour too, or add a twin.
      const near =
        last && Math.hypot(down.clientX - last.clientX, down.clientY - last.clientY) <= 2 * TAP_PIXELS;
      if (!near || down.timeStamp - last.timeStamp > DOUBLE_TAP_MS) edit(from ? null : this.#place(down));
    };
    follow(down, { move: from && move, tap, end: () => (this.carried.hidden = true) });
  }
}
