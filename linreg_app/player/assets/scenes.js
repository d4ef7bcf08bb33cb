// The scene that Python's messages add up to. Python sends the first one whole, and then what differs.

import { decode } from "./decode.js";

/** A part that has not changed stays the very same object. */
function changed(old, change) {
  if (!change?.$) return change;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, inner] of Object.entries(change.$)) copy[key] = changed(old[key], inner);
  return copy;
}

export function same(one, other) {
  if (Object.is(one, other)) return true;
  if (!one || !other || typeof one !== "object" || one.constructor !== other.constructor) return false;
  if ("length" in one) return one.length === other.length && one.every((item, i) => same(item, other[i]));
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key]));
}

export class Scenes {
  #id = null;
  #scene = null;

  /** The scene of `message`, or null if it builds on one that never arrived. */
  receive({ scene_id, scene, changes }) {
    if (scene_id === this.#id) return this.#scene;
    if (scene) this.#scene = decode(scene);
    else if (changes && scene_id - 1 === this.#id) this.#scene = changed(this.#scene, decode(changes));
    else return null;
    this.#id = scene_id;
    return this.#scene;
  }

  /** Another Python has taken over, and numbers its scenes afresh. */
  forget() {
    this.#id = null;
  }
}
