import assert from "node:assert/strict";
import test from "node:test";

import { decode, encode } from "../../linreg_app/player/assets/decode.js";
import { same, Scenes } from "../../linreg_app/player/assets/scenes.js";

const packed = (shape, ...values) => ({
  dtype: "f8",
  shape,
  bdata: Buffer.from(new Float64Array(values).buffer).toString("base64"),
});
const WHOLE = JSON.stringify({ rate: 1, panels: [{ x: packed([2], 1, NaN) }, { title: "a", rows: null }] });

test("arrays come out as they went in, and go back the same", () => {
  const json = JSON.stringify({ rows: packed([2, 2], 1, 2, Infinity, 4) });
  assert.deepEqual(
    decode(json).rows.map((row) => [...row]),
    [
      [1, 2],
      [Infinity, 4],
    ],
  );
  assert.equal(encode(decode(json)), json);
});

test("changes leave the earlier scene whole, and share what they did not touch", () => {
  const scenes = new Scenes();
  const first = scenes.receive({ scene_id: 1, scene: WHOLE });
  const changes = JSON.stringify({ $: { rate: null, panels: { $: { 1: { $: { rows: [7] } } } } } });
  const second = scenes.receive({ scene_id: 2, changes });
  assert.deepEqual([second.rate, second.panels[1]], [null, { title: "a", rows: [7] }]);
  assert.equal(second.panels[0], first.panels[0]);
  assert.ok(same(first, decode(WHOLE)) && !same(first, second));
  assert.equal(scenes.receive({ scene_id: 2 }), second);
});

test("changes to a scene that never came are not applied to another", () => {
  const scenes = new Scenes();
  scenes.receive({ scene_id: 1, scene: WHOLE });
  assert.equal(scenes.receive({ scene_id: 3, changes: '{"$":{}}' }), null);
  scenes.forget();
  assert.equal(scenes.receive({ scene_id: 1 }), null);
});
