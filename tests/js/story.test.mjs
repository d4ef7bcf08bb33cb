import assert from "node:assert/strict";
import test from "node:test";

import { Reel } from "../../linreg_app/player/assets/reel.js";
import { tell, topic } from "../../linreg_app/player/assets/story.js";

const story = {
  names: [[0, "w"]],
  rate: 0.1,
  letters: ["A", "B"],
  comma: ", ",
  start: [["start {loss}", null]],
  step: [["at {step}: {losses}", null]],
  worked: [["{step}: {sums}", null]],
};
const tracks = {
  step: [0, 1, 2, 5000],
  loss: [10.333, 2.423, 0.849, 0.25],
  parameters: [[0], [0.966667], [1.402222], [2.5]],
};
const plain = {
  ...tracks,
  told_slopes: [[-9.6667], [-4.3556], [-1.9], [0]],
};

const told = (step, ...runs) => {
  const frames = runs.map((run) => new Reel(run).frameAt(step));
  return tell(story, step, frames, 7)[0][0].replaceAll("\u00a0", " ");
};

test("a step is told from the frame before it", () => {
  assert.equal(told(0, plain), "start 10.33");
  assert.equal(told(2, plain), "2: w ← 0.9667 − 0.1 × (−4.356) = 1.402");
  assert.equal(told(2, tracks), "2: w ← 0.9667 + 0.4356 = 1.402");
});

test("with no frame just before it, or in a race, the losses are told", () => {
  assert.equal(told(5000, plain), "at 5,000: A 0.25");
  const short = { step: [0, 1], loss: [10.333, 3] };
  assert.equal(told(2, { step: tracks.step, loss: tracks.loss }, short), "at 2: A 0.849, B 3");
});

test("the ending waits for the last step only in suspense", () => {
  const playing = { step: 3, last: 9, chosen: "play" };
  assert.equal(topic({ suspense: true }, playing), "playing");
  assert.equal(topic({ suspense: false }, playing), "ending");
  assert.equal(topic({ suspense: true }, { ...playing, step: 9 }), "ending");
  assert.equal(topic({ suspense: false }, { ...playing, chosen: 3 }), "step");
  assert.equal(topic({ hidden: true }, { ...playing, step: 0, chosen: 0 }), "ending");
});
