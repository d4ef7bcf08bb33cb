// The line above the charts: the step on show, the verdict and its fix, or the progress of a long run;
// and notices.

import { button, html, iconButton, rebuild, setData, setText } from "./dom.js";
import { tell, topic } from "./story.js";
import { withTerms } from "./terms.js";

const plain = (parts) => parts.map(([text]) => text).join("");

const unseen = (sentence, label) =>
  html(
    "div",
    { class: "lp-unseen", "aria-hidden": "true" },
    html("p", { "data-text": sentence }),
    label && html("span", { class: "lp-button lp-primary", "data-text": label }),
  );

export class Status {
  #noticeId = null;
  #scene = null;
  // What stands in the place of all else: progress, a refusal, or word that Python is starting.
  #urgent = null;
  #followed = "";
  #written = "";

  constructor(send, leavePresentation) {
    this.sentence = html("p", { role: "status", "data-testid": "verdict" });
    this.bar = html("progress", { max: 1 });
    this.action = button("", () => send(this.event), { class: "lp-button lp-primary" });
    this.leave = iconButton("close", "", leavePresentation, { class: "lp-button lp-square lp-leave" });
    this.rows = html("div", { class: "lp-rows" }, html("div", {}, this.sentence, this.bar, this.action));
    this.element = html("div", { class: "lp-verdict" }, this.rows, this.leave);
    this.notice = html("div", { class: "lp-notice", role: "alert", hidden: true, "data-testid": "notice" });
  }

  /** Show `status` until it is null again. */
  interrupt(status) {
    this.#urgent = status;
    this.#followed = "";
    if (status) this.#show(status);
  }

  /** `early` is an early step with its frames, whose sentence is as long as any. */
  setScene(scene, early, interactive) {
    const { story, verdict, digits } = scene;
    this.#scene = scene;
    this.#followed = "";
    this.begin = story.begin && interactive ? { label: story.begin, event: { type: "begin" } } : null;
    const label = this.begin?.label ?? verdict.label;
    // Unseen copies of its sentences keep the line's height, and so the charts, still as the playhead moves.
    for (const old of [...this.rows.children].slice(1)) old.remove();
    this.rows.append(
      unseen(verdict.sentence, label),
      unseen(story.suspense ? plain(story.playing) : "", label),
      unseen(plain(tell(story, early.step, early.frames, digits))),
    );
  }

  /** Returns whether the run's ending is still untold. */
  follow(playhead, frames) {
    const { story, verdict, digits } = this.#scene;
    const { step } = playhead;
    const about = topic(story, playhead);
    const key = about === "step" ? `${step} ${frames.at(-1).position}` : about;
    if (!this.#urgent && key !== this.#followed) {
      this.#followed = key;
      if (about === "step") this.#show({ tone: "info", parts: tell(story, step, frames, digits) });
      else
        this.#show({
          ...(about === "ending" ? verdict : { tone: "info", parts: story.playing }),
          ...this.begin,
        });
    }
    return story.suspense && step < playhead.last;
  }

  /** `event` is what the button sends, and `share` how much of a long run is done. */
  #show({ tone, sentence, parts = [[sentence]], label, event, share }) {
    setData(this.element, "tone", tone);
    const text = plain(parts);
    if (text !== this.#written) rebuild(this.sentence, withTerms(parts));
    this.#written = text;
    this.bar.hidden = share === undefined;
    this.bar.value = share ?? 0;
    this.bar.setAttribute("aria-label", text);
    this.action.hidden = !label;
    setText(this.action, label ?? "");
    setData(this.action, "begins", event?.type === "begin");
    this.event = event;
  }

  showNotice(notice) {
    if ((notice?.id ?? null) === this.#noticeId) return;
    this.#noticeId = notice?.id ?? null;
    this.notice.hidden = !notice;
    if (!notice) return;
    this.notice.dataset.tone = notice.tone;
    const dismiss = iconButton("close", notice.dismiss, () => (this.notice.hidden = true));
    rebuild(this.notice, html("p", {}, notice.sentence), dismiss);
  }
}
