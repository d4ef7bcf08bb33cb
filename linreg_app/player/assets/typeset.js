// How wide words will be, found without laying out the page.

import { html } from "./dom.js";

const MEASURED_AT = 16;

let pen = null;
let family = "";

export const font = () => (family ||= getComputedStyle(document.body).getPropertyValue("--lab-font"));

export function widthOf(text, size, weight = 400) {
  pen ??= html("canvas").getContext("2d");
  pen.font = `${weight} ${MEASURED_AT}px ${font()}`;
  return (pen.measureText(text).width * size) / MEASURED_AT;
}

/** `size`, or as much smaller as the text needs to fit in `room`. */
export const sizeToFit = (text, room, size, weight) => Math.min(size, room / widthOf(text, 1, weight));
