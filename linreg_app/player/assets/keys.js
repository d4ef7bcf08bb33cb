// The keyboard, and a presenter's clicker (which sends Page Up, Page Down, F5, Escape and "b" or ".").

import { choose, goOn } from "./lesson.js";

export function listenToKeys(player) {
  const { playhead, root } = player;
  const forward = () => playhead.stepBy(1);
  const onward = () => goOn(playhead) || forward();
  const back = () => playhead.stepBy(-1);
  const toggle = () => playhead.toggle();
  const always = {
    " ": toggle,
    ArrowRight: forward,
    ArrowLeft: back,
    Home: () => playhead.seek(0),
    End: () => playhead.seek(playhead.last),
  };
  const presenting = {
    PageDown: onward,
    PageUp: back,
    ArrowDown: onward,
    ArrowUp: back,
    F5: toggle,
    b: toggle,
    ".": toggle,
    r: () => player.rule.toggle(),
    ...Object.fromEntries([1, 2, 3, 4].map((digit) => [digit, () => choose(digit - 1)])),
    Escape: () => player.leavePresentation(),
  };

  // Plotly keeps a press to itself, and so a box would keep the keyboard.
  root.addEventListener(
    "pointerdown",
    ({ target }) => {
      const holder = document.activeElement;
      if (target.closest(".lp-canvas") && holder.matches("input, select, textarea")) holder.blur();
    },
    true,
  );

  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!player.scene || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (root.closest("[inert]") || target.closest("dialog, .lp-menu")) return;
    const ownKeys = target.matches("input:not(.lp-scrubber), select, textarea");
    const elsewhere =
      !root.contains(target) && target.matches("button, summary, a, [role], [tabindex='0']:not(section)");
    const clicker = player.scene.present && (!ownKeys || /^(Page|Escape|F5)/.test(key)) && presenting[key];
    const pressesButton = key === " " && target.matches("button, summary");
    const action = clicker || (!ownKeys && !elsewhere && !pressesButton && always[key]);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
