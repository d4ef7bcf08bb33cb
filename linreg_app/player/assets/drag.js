// A drag of the rate, the line or the point. While it lasts the axes hold still and Python answers the
// player alone. The page around the player catches up when the hand lets go, or rests.

const REST_MS = 250;

export class Drag {
  /** "rate", "line", "point" or null. */
  of = null;
  #rest = 0;

  constructor(send, onChange) {
    Object.assign(this, { send, onChange });
  }

  begin(what) {
    clearTimeout(this.#rest);
    if (this.of) return;
    this.of = what;
    this.onChange();
    this.send({ type: "grab" });
  }

  end() {
    clearTimeout(this.#rest);
    const what = this.of;
    if (!what) return;
    this.of = null;
    this.send({ type: "release" });
    this.onChange(what);
  }

  /** Ask for the page, though not before the picture that is ready has been painted. */
  refreshPage(ask) {
    clearTimeout(this.#rest);
    if (this.of) this.#rest = setTimeout(ask, REST_MS);
    else requestAnimationFrame(() => setTimeout(ask));
  }
}
