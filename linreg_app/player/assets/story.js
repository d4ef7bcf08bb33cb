// Which sentence stands above the charts at the playhead, and its numbers. Python words it; see story.py.

import { count, fillIn, number } from "./format.js";

const signed = (value, digits) => (value < 0 ? `(${number(value, digits)})` : number(value, digits));

/** How the told parameters came from the frame before `position` to that one. */
function sums({ names, rate }, { parameters, told = parameters, told_rate, told_slopes }, position, digits) {
  return names.map(([place, name]) => {
    const [old, now] = [told[position - 1][place], told[position][place]];
    const move = told_slopes
      ? `− ${number(told_rate?.[position - 1] ?? rate, digits)} × ${signed(told_slopes[position - 1][place], digits)}`
      : `${now < old ? "−" : "+"} ${number(Math.abs(now - old), digits)}`;
    return `${name}\u00a0← ${number(old, digits)} ${move} = ${number(now, digits)}`.replace(
      /([←=×−+]) /g,
      "$1\u00a0",
    );
  });
}

/** The parts of the sentence that tells `step`. `frames` holds that step's frame of each run. */
export function tell(story, step, frames, mostDigits) {
  // Only deep in a long run does a step leave the first digits as they were.
  const digits = step > 1000 ? mostDigits : 4;
  const { tracks, position } = frames.at(-1);
  const losses = frames.map((frame) => number(frame.exact("loss"), digits));
  const worked =
    frames.length === 1 && tracks.step[position] === step && tracks.step[position - 1] === step - 1;
  const values = {
    step: count(step),
    loss: losses.at(-1),
    losses: losses.map((loss, run) => `${story.letters[run]}\u00a0${loss}`).join(story.comma),
    sums: worked && sums(story, tracks, position, digits).join(story.comma),
  };
  const parts = story[step === 0 ? "start" : worked ? "worked" : "step"];
  return parts.map(([text, means]) => [fillIn(text, values), means]);
}

/** "ending" is the verdict, "playing" what stands in for it meanwhile, and "step" the step on show. */
export function topic(story, { step, last, chosen }) {
  // In place of a hidden answer's verdict stands what will bring it out.
  if (step >= last || (story.hidden && step === 0)) return "ending";
  if (chosen !== "play") return "step";
  return story.suspense && !story.hidden ? "playing" : "ending";
}
