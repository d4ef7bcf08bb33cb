import assert from "node:assert/strict";
import test from "node:test";

import { positionOf, Reel } from "../../linreg_app/player/assets/reel.js";

const tracks = (step) => ({
  step,
  loss: step.map((one) => 100 - one),
  parameters: step.map((one) => [one, -one]),
});

test("positionOf agrees with looking at every step", () => {
  const steps = [0, 1, 2, 5, 9, 40];
  for (let step = 0; step < 45; step += 0.5)
    assert.equal(
      positionOf(steps, step),
      steps.findLastIndex((kept) => kept <= step),
    );
});

test("marks glide between frames while readouts keep to a true one", () => {
  const frame = new Reel(tracks([0, 10, 30])).frameAt(15);
  assert.deepEqual([frame.exact("loss"), frame.glided("loss")], [90, 85]);
  assert.deepEqual(frame.glided("parameters"), [15, -15]);
  assert.equal(new Reel(tracks([0, 10])).frameAt(99).glided("loss"), 90);
});

test("a window of true steps takes the place of the last one", () => {
  const reel = new Reel(tracks([0, 10, 30]));
  reel.splice(tracks([9, 10, 11]));
  assert.deepEqual(reel.tracks, tracks([0, 9, 10, 11, 30]));
  reel.splice(tracks([0, 1]));
  assert.deepEqual(reel.tracks, tracks([0, 1, 10, 30]));
  assert.deepEqual(
    [1, 11, 31].map((step) => reel.has(step)),
    [true, false, true],
  );
});
