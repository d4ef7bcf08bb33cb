import assert from "node:assert/strict";
import test from "node:test";

import { Pen } from "../../linreg_app/player/assets/pen.js";

const view = { x: (x) => x, y: (y) => y, width: 100, height: 50 };

function traced(...points) {
  const pen = new Pen(view);
  for (const point of points) pen.lineTo(...point);
  return pen.path;
}

test("a line inside the chart is one stroke", () => {
  assert.equal(traced([0, 0], [10, 20], [30, 5]), "M0 0L10 20L30 5");
});

test("a diverging run is cut just outside the edge, and comes back as a new stroke", () => {
  assert.equal(traced([50, 25], [50, 1025], [50, 25]), "M50 25L50 54M50 54L50 25");
  assert.equal(traced([50, 25], [50, 1e300]), "M50 25L50 54");
});

test("what is not finite is left out", () => {
  assert.doesNotMatch(traced([1, 1], [NaN, 2], [Infinity, -Infinity], [3, 3], [4, 4]), /NaN|Infinity/);
});
