import assert from "node:assert/strict";
import test from "node:test";

import { Reel } from "../../linreg_app/player/assets/reel.js";

let nextFrame = null;
Object.assign(globalThis, {
  matchMedia: () => ({ matches: false }),
  requestAnimationFrame: (tick) => (nextFrame = tick),
  cancelAnimationFrame: () => (nextFrame = null),
});
const { Playhead } = await import("../../linreg_app/player/assets/playhead.js");

function loaded(...runs) {
  const chosen = [];
  const playhead = new Playhead({ onMove() {}, onChoose: (step) => chosen.push(step) });
  playhead.load(runs.map((step) => new Reel({ step })));
  return { playhead, chosen };
}

test("playing shows every step of every run in order, and stops at the end", () => {
  const { playhead } = loaded([0, 1, 2, 9], [0, 1, 5]);
  const shown = new Set();
  playhead.cue("play");
  for (let now = 0; playhead.playing; now += 16) {
    nextFrame(now);
    shown.add(playhead.step);
  }
  assert.deepEqual([...shown], [0, 1, 2, 5, 9]);
});

test("a step inside a thinned stretch is asked for, and shown only once it has come", () => {
  const { playhead, chosen } = loaded([0, 10, 20]);
  playhead.cue(10);
  playhead.stepBy(1);
  playhead.stepBy(1);
  assert.deepEqual([playhead.step, chosen], [10, [11, 12]]);
  playhead.reels[0].splice({ step: [11, 12, 13] });
  playhead.catchUp();
  assert.equal(playhead.step, 12);
});

test("with no Python it steps from one kept frame to the next", () => {
  const { playhead } = loaded([0, 10, 20]);
  playhead.load(playhead.reels, true);
  for (const change of [1, 1, 1, -1]) playhead.stepBy(change);
  assert.equal(playhead.step, 10);
});

test("with no Python a typed step goes to the nearest that the current run kept", () => {
  const { playhead } = loaded([0, 7, 14, 30], [0, 10, 20]);
  playhead.load(playhead.reels, true);
  const reached = [4, 7, 14, 16, 29, 99].map((step) => (playhead.seek(step), playhead.step));
  assert.deepEqual(reached, [0, 10, 10, 20, 30, 30]);
});
