import assert from "node:assert/strict";
import test from "node:test";

import { kept, store } from "../../linreg_app/player/assets/memory.js";

function tabWithRoom(room) {
  const methods = {
    setItem(key, text) {
      if (Object.values({ ...this, [key]: text }).join("").length > room) throw new Error("full");
      this[key] = text;
    },
    removeItem(key) {
      delete this[key];
    },
  };
  globalThis.sessionStorage = Object.assign(Object.create(methods), { theirs: "not ours" });
}

const text = (thousands) => "x".repeat(1000 * thousands);

test("it keeps and removes its own texts, and no others", () => {
  tabWithRoom(1e6);
  assert.deepEqual(store({ "work:1": "a", "work:2": "b" }), []);
  store({ "work:1": null });
  assert.deepEqual(kept(), { "work:2": "b" });
  assert.equal(sessionStorage.theirs, "not ours");
});

test("a file gives way to numbers, and large texts leave room for small ones", () => {
  tabWithRoom(1e6);
  assert.deepEqual(store({ "file:a": text(500), "data:a": text(200) }), []);
  assert.deepEqual(store({ "data:b": text(300) }), ["file:a"]);
  assert.deepEqual(store({ "data:c": text(400), "work:1": text(50) }), ["data:c"]);
  assert.deepEqual(Object.keys(kept()), ["data:a", "data:b", "work:1"]);
});

test("where storage is denied, it says so of the large texts and throws nothing", () => {
  delete globalThis.sessionStorage;
  assert.deepEqual(store({ "data:a": "1", "work:1": "2", order: null }), ["data:a"]);
  assert.deepEqual(kept(), {});
});
