// The player: three panels under one playhead, with the verdict and the learning rate.

import { addressLags, onNewAddress, writeAddress } from "./address.js";
import { Channel } from "./channel.js";
import { decode } from "./decode.js";
import { html, setData, setLabel } from "./dom.js";
import { Drag } from "./drag.js";
import { watchEdges } from "./edges.js";
import { Jump } from "./jump.js";
import { listenToKeys } from "./keys.js";
import { speak } from "./late.js";
import { darkTheme } from "./paint.js";
import { Panel } from "./panel.js";
import { Playhead } from "./playhead.js";
import { showRace } from "./race.js";
import { Rate } from "./rate.js";
import { Reel } from "./reel.js";
import { Rule } from "./rule.js";
import { Scenes } from "./scenes.js";
import { Status } from "./status.js";
import { Transport } from "./transport.js";
import { watchTyping } from "./typing.js";

const SLOTS = ["data", "progress", "surface"];
const REPORT_DELAY = 120;
// How much of a chart must be on screen for the run to play.
const IN_VIEW = 0.2;

export class Player {
  scene = null;
  scenes = new Scenes();
  message = {};
  #cue = null;
  #report = 0;
  #drawn = 0;
  #pageStale = false;
  #ready = false;
  #next = null;
  #showing = null;

  /** A player that is not `interactive` has no Python behind it, now or later. */
  constructor(interactive) {
    this.interactive = interactive;
    this.channel = new Channel(() => this.#settle());
    this.send = (event, merge) => interactive && this.channel.send(event, merge);
    this.playhead = new Playhead({ onMove: () => this.draw(), onChoose: (step) => this.#chose(step) });
    this.drag = new Drag(this.send, (ended) => this.#dragged(ended));
    this.status = new Status(this.send, () => this.leavePresentation());
    this.panels = SLOTS.map((slot) => new Panel(slot, this));
    this.race = html("div", { class: "lp-race lp-scroll", tabindex: 0, hidden: true });
    this.transport = new Transport(this.playhead, (sentence) => this.tell("info", sentence));
    this.rate = new Rate(this.send, this.drag);
    this.jump = new Jump(() => this.root);
    this.rule = new Rule();
    this.transport.element.append(this.rule.button);
    this.root = html(
      "div",
      { class: "lp-player", "data-testid": "player", "data-empty": true },
      this.status.element,
      html(
        "div",
        { class: "lp-panels" },
        this.panels.map(({ element }) => element),
      ),
      this.race,
      this.rule.element,
      this.transport.element,
      this.rate.element,
      this.status.notice,
      html("div", { class: "lp-activity" }),
      this.jump.element,
    );
    const inView = new Set();
    const watcher = new IntersectionObserver(
      (entries) => {
        for (const { target, intersectionRatio } of entries)
          inView[intersectionRatio >= IN_VIEW ? "add" : "delete"](target);
        this.playhead.watched = inView.size > 0;
        this.jump.follow(inView.size > 0);
      },
      { threshold: IN_VIEW },
    );
    for (const part of [...this.panels, this.transport]) watcher.observe(part.element);
    listenToKeys(this);
    if (interactive) onNewAddress((events) => this.channel.sendAll(events));
    watchTyping(this.send);
    watchEdges();
    darkTheme.addEventListener("change", () => this.show(this.message, true));
  }

  tell(tone, sentence) {
    this.status.showNotice({ id: Symbol(), tone, sentence, dismiss: this.scene.text.close });
  }

  leavePresentation() {
    this.send({ type: "view", name: "present", value: false });
  }

  frames(moment = this.playhead.moment) {
    return this.playhead.reels.map((reel) => reel.frameAt(moment));
  }

  /** Show Python's latest message. Those that arrive while a chart is being drawn give way to the newest. */
  show(message, repaint = false) {
    const scene = "scene_id" in message && this.scenes.receive(message);
    if (scene === null) this.send({ type: "resend" }, "resend");
    this.#pageStale = Boolean(message.page_stale);
    this.#next = { message, scene, repaint: repaint || this.#next?.repaint };
    this.#showing ??= this.#drain();
    this.#settle();
    return this.#showing;
  }

  async #drain() {
    await null;
    try {
      while (this.#next) {
        const { message, scene, repaint } = this.#next;
        this.#next = null;
        await this.#apply(message, scene, repaint);
      }
    } finally {
      this.#showing = null;
      this.#settle();
    }
  }

  async #apply(message, scene, repaint) {
    const before = this.message;
    this.message = message;
    const { playhead, root } = this;
    const changed = scene && (repaint || scene !== this.scene);
    this.status.showNotice(message.notice);
    root.toggleAttribute("data-working", Boolean(message.status));
    this.status.interrupt(message.status);
    if (changed) await this.#setScene(scene);
    if (scene) {
      if (message.window && (changed || message.window !== before.window)) {
        decode(message.window).forEach((window, run) => window && playhead.reels[run].splice(window));
      }
      this.#ready = true;
      if (message.cue.id !== this.#cue) this.#goTo(message.cue.step);
      else playhead.catchUp();
      this.#cue = message.cue.id;
      this.draw();
      setData(root, "cue", this.#cue);
      setData(root, "steps", playhead.last);
      setData(root, "outcome", scene.outcome);
    }
    // Counts the scenes drawn, for whoever waits for the next one.
    if (changed) root.dataset.scenes = ++this.#drawn;
    this.#writeAddress(scene ? playhead.chosen : "play");
  }

  /** A run that began again at every move of the slider would show nothing, so it is shown whole. */
  #goTo(step) {
    if (step === "play" && this.drag.of === "rate") this.playhead.showWhole();
    else this.playhead.cue(step);
  }

  #dragged(ended) {
    // A longer verdict must not push the charts, or the slider under the hand, out of place.
    this.root.style.setProperty("--verdict-row", this.drag.of ? `${this.status.element.offsetHeight}px` : "");
    if (ended === "rate" && this.playhead.chosen === "play") this.#goTo("play");
  }

  async #setScene(scene) {
    const { root, panels, interactive } = this;
    this.#ready = false;
    this.scene = scene;
    speak(scene.network);
    const page = document.documentElement;
    // Even the same language, set again, has the whole page styled afresh.
    if (page.lang !== scene.text.language_tag) page.lang = scene.text.language_tag;
    page.classList.toggle("lab-presenting", scene.present && interactive);
    root.removeAttribute("data-empty");
    root.toggleAttribute("data-present", scene.present);
    root.toggleAttribute("data-lesson", scene.in_lesson && interactive);
    root.toggleAttribute("data-drawing", scene.drawing);
    setLabel(this.status.leave, scene.text.leave_presentation);
    const { playhead, status } = this;
    playhead.load(
      scene.runs.map((tracks) => new Reel(tracks)),
      !interactive,
    );
    const early = Math.min(3, playhead.last);
    status.setScene(scene, { step: early, frames: this.frames(early) }, interactive);
    this.transport.setScene(scene);
    this.rate.setScene(scene);
    this.rule.setScene(scene);
    this.jump.setScene(scene, interactive);
    const small = ["second", "third"];
    for (const { element } of panels)
      setData(element, "place", element.dataset.slot === scene.large ? "first" : small.shift());
    showRace(this.race, scene.race, this.send);
    panels.forEach((panel, slot) => panel.setScene(scene.panels[slot], scene, interactive));
    await Promise.all(panels.map((panel) => panel.showChart()));
  }

  draw() {
    if (!this.#ready) return;
    const frames = this.frames();
    for (const panel of this.panels) panel.draw(frames);
    this.transport.update();
    setData(this.root, "untold", this.status.follow(this.playhead, frames));
    setData(this.root, "step", this.playhead.step);
  }

  /** Python hears of the chosen step to put it in links, work it on paper and send its neighbours. */
  #chose(step) {
    if (!this.interactive) return this.status.showNotice(null);
    this.#writeAddress(step);
    const event = { type: "step", step, cue: this.#cue };
    const report = () => {
      this.#report = 0;
      this.send(event, "step");
    };
    clearTimeout(this.#report);
    const missing = step !== "play" && !this.playhead.reels.every((reel) => reel.has(step));
    this.#report = setTimeout(report, missing ? 0 : REPORT_DELAY);
    this.#settle();
  }

  /** Until Python has seen a link that was just pasted in, its messages are about the lab before. */
  #writeAddress(step) {
    const { message, channel } = this;
    if (message.address && !channel.carries("open")) writeAddress(message, step, () => this.#settle());
  }

  #refreshPage() {
    this.drag.refreshPage(() => {
      if (!this.#pageStale || this.channel.busy) return;
      this.#pageStale = false;
      this.send({ type: "page" });
    });
  }

  #settle() {
    const busy = Boolean(this.channel.busy || this.#showing || this.message.status?.share !== undefined);
    this.root.toggleAttribute("data-waiting", busy && !this.drag.of);
    setData(this.root, "busy", busy || this.#pageStale || this.#report !== 0 || addressLags());
    const early = this.channel.changeWaiting && this.scene && !this.root.dataset.live;
    if (early) this.status.interrupt({ tone: "info", sentence: this.scene.text.starting });
    if (!busy || this.rate.typed.value === "") this.rate.settle();
    if (busy) return;
    for (const panel of this.panels) panel.settle();
    if (this.#pageStale) this.#refreshPage();
    if (!this.drag.of && this.panels.filter((panel) => panel.gestures.letGo()).length) this.draw();
  }
}
