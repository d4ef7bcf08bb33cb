// Gestures on their way to Python. One batch travels at a time and the rest wait for its receipt,
// so none is lost, and a drag sends only as many positions as Python can answer.

const CONNECTION = "data-test-connection-state";
const QUICK = ["rate", "line", "slide", "grab", "resend"];

const connected = () => document.querySelector(`[${CONNECTION}=CONNECTED]`) !== null;

export class Channel {
  #waiting = [];
  #sent = null;
  #batches = 0;
  #deliver = null;
  // The number of Python's last message.
  #heard = 0;

  constructor(onBusy) {
    this.onBusy = onBusy;
    const watcher = new MutationObserver(() => this.#reconnected());
    watcher.observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });
  }

  /**
   * An event replaces the one before it in the queue if both have the same `merge` key. A batch of
   * `quick` events is answered with the picture alone, and the page around it is asked for afterwards.
   */
  send(event, merge = null, quick = QUICK.includes(event.type)) {
    if (merge && this.#waiting.at(-1)?.merge === merge) this.#waiting.pop();
    this.#waiting.push({ event, merge, quick });
    this.#flush();
  }

  sendAll(events) {
    this.#waiting.push(...events.map((event) => ({ event })));
    this.#flush();
  }

  /** Python has answered; `deliver` reaches it from now on. */
  connect(deliver, { receipt, number }) {
    this.#heard = number;
    this.#deliver = deliver;
    if (this.#sent?.id === receipt) this.#sent = null;
    this.#flush();
  }

  /** Python has no lab (a first visit, or a restarted server): the event from `opening` must reach it before all else. */
  reopen(deliver, opening) {
    this.#deliver = deliver;
    this.#heard = 0;
    if (this.#sent?.events[0].kept) return;
    const unanswered = this.#sent?.events ?? [];
    this.#sent = null;
    this.#waiting.unshift(...[opening(), ...unanswered].map((event) => ({ event })));
    this.#flush();
  }

  carries(type) {
    return [...(this.#sent?.events ?? []), ...this.#waiting.map(({ event }) => event)].some(
      (event) => event.type === type,
    );
  }

  get busy() {
    return this.#sent !== null || this.#waiting.length > 0;
  }

  get changeWaiting() {
    return !this.#deliver && this.#waiting.some(({ event }) => event.type !== "step");
  }

  /** Streamlit drops what is sent while its connection is down. A new session knows only the whole page. */
  #reconnected() {
    if (!this.#deliver || !connected()) return;
    if (!this.#sent) return this.send({ type: "page" });
    this.#sent = { ...this.#sent, quick: false };
    this.#post();
  }

  #post() {
    if (this.#sent && connected()) this.#deliver(this.#sent);
  }

  #flush() {
    if (this.#deliver && !this.#sent && this.#waiting.length) {
      const taken = this.#waiting.splice(0);
      const quick = taken.every((one) => one.quick);
      this.#sent = {
        id: ++this.#batches,
        events: taken.map(({ event }) => event),
        quick,
        heard: this.#heard,
      };
      this.#post();
    }
    this.onBusy(this.busy);
  }
}
