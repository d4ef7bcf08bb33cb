// A table that is wider than its box scrolls. The box's edge must not cut 24391378 down to 243913, so a
// column that is partly out of view shows "…", and the edge shows that there is more.

const SCROLLING = ":is(.lab-scroll, .lp-scroll, .lp-cells) > table";

function mark(table) {
  const box = table.parentElement;
  if (!box || !table.rows.length) return;
  const left = box.getBoundingClientRect().left + box.clientLeft;
  const right = left + box.clientWidth;
  const sides = [...table.rows[0].cells].map((cell) => {
    const place = cell.getBoundingClientRect();
    // A cell that is wider than the box would never be seen at all.
    if (place.width > box.clientWidth) return "";
    return place.right > right + 2 ? "right" : place.left < left - 2 ? "left" : "";
  });
  const more = {
    left: box.scrollLeft,
    right: box.scrollWidth - box.clientWidth - box.scrollLeft,
    below: box.scrollHeight - box.clientHeight - box.scrollTop,
  };
  box.dataset.more = Object.keys(more)
    .filter((side) => more[side] > 2)
    .join(" ");
  for (const row of table.rows)
    sides.forEach((side, column) => {
      const cell = row.cells[column];
      if (cell && (cell.dataset.cut ?? "") !== side) cell.dataset.cut = side;
    });
}

export function watchEdges() {
  const sizes = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const table = target.matches("table") ? target : target.querySelector("table");
      if (!target.isConnected) sizes.unobserve(target);
      else if (table) mark(table);
    }
  });
  const watch = (table) => {
    sizes.observe(table);
    sizes.observe(table.parentElement);
  };
  const tablesIn = (node) => (node.matches(SCROLLING) ? [node] : node.querySelectorAll(SCROLLING));
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes)
      for (const node of addedNodes) if (node instanceof HTMLElement) tablesIn(node).forEach(watch);
  }).observe(document.body, { childList: true, subtree: true });
  tablesIn(document.body).forEach(watch);
  const scrolled = ({ target }) =>
    target.firstElementChild?.matches(SCROLLING) && mark(target.firstElementChild);
  addEventListener("scroll", scrolled, { capture: true, passive: true });
}
