import assert from "node:assert/strict";
import test from "node:test";

import * as packing from "../../linreg_app/site/web/packing.js";

/** Zeros, small numbers, near and far addresses, repeats and noise, the same at every run. */
function memory() {
  let state = 1;
  const draw = () => (state = (Math.imul(state, 1103515245) + 12345) | 0) >>> 4;
  const kinds = [
    () => 0,
    () => draw() % 999,
    (i) => 4 * i + 16,
    () => 8 * (draw() % 1_500_000),
    () => 9_000_000,
    () => 0x7d000000,
    () => ~draw(),
  ];
  return Int32Array.from({ length: 3_000_000 }, (_, i) => kinds[draw() % kinds.length](i));
}

const same = (one, other) => Buffer.from(one.buffer).equals(Buffer.from(other.buffer));

test("each change alters the memory, and undoing them gives it back", () => {
  const words = packing.swapNearPointers(memory());
  assert.ok(!same(words, memory()));
  const list = packing.takeFirstAddresses(words);
  assert.ok(list.length > 100_000);
  assert.equal(packing.listLength(list), list.length);
  assert.ok(same(packing.swapNearPointers(packing.putFirstAddresses(words, list)), memory()));
});
