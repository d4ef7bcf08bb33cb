// The keyboard, and a presenter's clicker (which sends Page Up, Page Down, F5, Escape and "b" or ".").

export function listenToKeys(player) {
  const { playhead, root } = player;
  const forward = () => playhead.stepBy(1);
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
    PageDown: forward,
    PageUp: back,
    ArrowDown: forward,
    ArrowUp: back,
    F5: toggle,
    b: toggle,
    ".": toggle,
    Escape: () => player.leavePresentation(),
  };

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
