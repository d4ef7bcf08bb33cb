// Python lays a figure out without knowing its size. This makes its words fit the box that it is given.

import { widthOf } from "./typeset.js";

const USUAL_TYPE = 12;
const SMALLEST_TYPE = 9;
// In sizes of its type: the least that a chart is wide and high, and the room that a tick's number needs.
const EMS = { width: 21, height: 13, tick: 4.2 };

/** Every second tick, or every third and so on, so that no two of their numbers meet. */
function thinned({ tickvals, ticktext }, room, size) {
  const widest = Math.max(...ticktext.map((text) => widthOf(text.replace(/<.*?>/g, ""), size)));
  const every = Math.ceil(((widest + size / 2) * tickvals.length) / Math.max(room, widest));
  const kept = (_, index) => index % every === 0;
  return { tickvals: tickvals.filter(kept), ticktext: ticktext.filter(kept) };
}

/** A title is centred on its axis, so it may reach only as far past each end as the nearer edge allows. */
function titled({ title }, room, size) {
  const words = title.text.replace(/&#?\w+;/g, "&");
  return {
    ...title,
    font: { size: Math.max(SMALLEST_TYPE, Math.min(1.15 * size, room / widthOf(words, 1))) },
  };
}

export function fitted(layout, width, height) {
  const { font, margin, xaxis, yaxis } = layout;
  if (!xaxis) return { ...layout, width, height };
  const size = Math.max(USUAL_TYPE, Math.min(font.size, width / EMS.width, height / EMS.height));
  const [l, b] = [margin.l, margin.b].map((side) => (side * size) / font.size);
  // Long numbers up the side widen their margin.
  const across = width - l - margin.r - 2 * size;
  const ticks = Math.floor(across / (EMS.tick * size));
  return {
    ...layout,
    width,
    height,
    font: { ...font, size },
    margin: { ...margin, l, b },
    xaxis: {
      ...xaxis,
      ...(xaxis.ticktext ? thinned(xaxis, across, size) : ticks < 5 && { nticks: Math.max(3, ticks + 1) }),
      title: titled(xaxis, across + 2 * margin.r, size),
    },
    yaxis: { ...yaxis, title: titled(yaxis, height - b + margin.t - size, size) },
  };
}
