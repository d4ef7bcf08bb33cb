// What is wrong with the text on the page: a list of sentences, empty if all of it can be read.
// Each line of text is measured as the browser laid it out, on screen or not, so nothing is scrolled.
() => {
  // Boxes that share no more than this many pixels only touch.
  const SLACK = 1.5;
  // A line's box is taller than its letters, which take this share of the type's size.
  const LETTERS = 0.8;
  const styles = new Map();
  const style = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const meet = (a, b) => shared(a, b, "left", "right") > SLACK && shared(a, b, "top", "bottom") > SLACK;
  const SIDES = [
    ["left", "right", "overflowX"],
    ["top", "bottom", "overflowY"],
  ];
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const seen = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const name = (element) => `<${element.localName} class="${element.getAttribute("class") ?? ""}">`;
  const problems = new Set();

  /** The element and those around it, as far as one that is fixed to the screen. */
  function* around(element) {
    for (let one = element; one && one !== document.body; one = one.parentElement) {
      yield one;
      if (style(one).position === "fixed") return;
    }
  }

  const scrolls = (element, overflow) =>
    /auto|scroll/.test(style(element)[overflow]) &&
    (overflow === "overflowX"
      ? element.scrollWidth > element.clientWidth
      : element.scrollHeight > element.clientHeight);

  /** What the element moves with: the nearest box that scrolls or holds still, or else the screen. */
  const layerOf = (element) =>
    [...around(element)].find(
      (one) =>
        /fixed|sticky/.test(style(one).position) ||
        (one !== element && SIDES.some(([, , overflow]) => scrolls(one, overflow))),
    );

  /** Text may leave a box that scrolls to it, but no other, and not the screen. */
  function checkClipping({ element, box, words }) {
    for (const [from, to, overflow] of SIDES) {
      const outside = (edge) => box[from] < edge[from] - SLACK || box[to] > edge[to] + SLACK;
      let reachable = false;
      for (const one of around(element)) {
        // The page itself must never scroll sideways.
        if ((reachable = scrolls(one, overflow) && !(from === "left" && one.matches(".stMain, .lp-player"))))
          break;
        const clips = style(one)[overflow] !== "visible" && !/inline$|contents/.test(style(one).display);
        if ((clips || one.matches("button, .lp-panel")) && outside(one.getBoundingClientRect()))
          return problems.add(`clipped: “${words}” by ${name(one)}`);
      }
      if (!reachable && outside(screen)) problems.add(`clipped: “${words}” by the screen`);
    }
  }

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  // Not for the eye: a formula's copy for screen readers, Plotly's ruler, and closed lists' options.
  const UNSEEN =
    ".katex-mathml, #js-plotly-tester, option, textarea, style, script, [data-testid=stIconMaterial]";
  for (let node; (node = walker.nextNode());) {
    const [element, words] = [node.parentElement, node.data.replaceAll("\u200b", "").trim()];
    if (!words || element.closest(UNSEEN) || !seen(element)) continue;
    // Streamlit keeps words for screen readers in a box of one pixel.
    if ([...around(element)].some((one) => one.offsetWidth === 1 && one.offsetHeight === 1)) continue;
    const range = document.createRange();
    range.selectNode(node);
    const size = parseFloat(style(element).fontSize);
    const angle = Number(
      /rotate\((-?\d+)/.exec(element.closest("text")?.getAttribute("transform"))?.[1] ?? 0,
    );
    const turned = Math.abs(angle) === 90;
    // Slanted numbers along an axis share their boxes, and clear each other if they stand this far apart.
    const pitch = angle % 90 ? (LETTERS * size) / Math.abs(Math.sin((angle * Math.PI) / 180)) : Infinity;
    if (size < 9 && !element.closest(".katex, tspan")) problems.add(`too small: “${words}” at ${size}px`);
    for (const { left, top, right, bottom, width, height } of range.getClientRects()) {
      const spare = Math.max(0, ((turned ? width : height) - LETTERS * size) / 2);
      const box = turned
        ? { left: left + spare, right: right - spare, top, bottom }
        : { left, right, top: top + spare, bottom: bottom - spare };
      if (width)
        lines.push({ node, element, box, pitch, words: words.slice(0, 40), layer: layerOf(element) });
    }
  }

  // The words inside a list or a box are not text nodes.
  const pen = document.createElement("canvas").getContext("2d");
  for (const element of document.querySelectorAll("select, input:is([type=text], :not([type]))")) {
    const words = element.selectedOptions?.[0]?.text ?? element.value;
    if (!words || !seen(element)) continue;
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight, textOverflow } = style(element);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = element.matches("select") ? 14 : 0;
    const room = element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    if (pen.measureText(words).width > room + SLACK && textOverflow !== "ellipsis")
      problems.add(`clipped: “${words}” by ${name(element)}`);
    const { left, right, top, height } = element.getBoundingClientRect();
    const spare = (height - LETTERS * parseFloat(fontSize)) / 2;
    const box = { left, right, top: top + spare, bottom: top + height - spare };
    lines.push({ element, box, words, layer: layerOf(element) });
  }

  lines.forEach(checkClipping);

  lines.forEach((one, index) => {
    // A formula stacks its own pieces.
    const formula = one.element.closest(".katex");
    for (const other of lines.slice(index + 1)) {
      if (one.layer !== other.layer || !meet(one.box, other.box) || (one.node && one.node === other.node))
        continue;
      if (Math.abs(one.box.left - other.box.left) > Math.max(one.pitch, other.pitch)) continue;
      if (!formula?.contains(other.element)) problems.add(`overlap: “${one.words}” and “${other.words}”`);
    }
  });

  /** Whether the page can be scrolled until `line` is clear of a bar that holds the foot of the screen. */
  function scrollsClear(line, bar) {
    const page = document.querySelector(".stMain");
    const spans = bar.left <= SLACK && bar.right >= innerWidth - SLACK && bar.bottom >= innerHeight - SLACK;
    const left = page.scrollHeight - page.clientHeight - page.scrollTop;
    return spans && (line.layer !== page || line.box.bottom - left <= bar.top);
  }

  /** Whether the browser paints `cover` after `element`, by the z-index and order of where they part. */
  function isOver(cover, element) {
    const level = (one, other) => {
      const own = [];
      for (; !one.contains(other); one = one.parentElement) own.unshift(style(one));
      const stacked = own.find(({ zIndex }) => zIndex !== "auto");
      return stacked ? Number(stacked.zIndex) : own.some(({ position }) => position !== "static") ? 0 : -0.5;
    };
    const later = element.compareDocumentPosition(cover) & Node.DOCUMENT_POSITION_FOLLOWING;
    return (level(cover, element) - level(element, cover) || (later ? 1 : -1)) > 0;
  }

  for (const cover of document.body.querySelectorAll(":not(svg *, .katex *)")) {
    // A colour with a fourth number lets the text through.
    if (/^rgba|\//.test(style(cover).backgroundColor) || !seen(cover)) continue;
    const [box, layer] = [cover.getBoundingClientRect(), layerOf(cover)];
    const floats = style(cover).position === "fixed";
    for (const line of lines) {
      if (!(floats || layer === line.layer) || !meet(box, line.box)) continue;
      if (cover.contains(line.element) || line.element.contains(cover) || !isOver(cover, line.element))
        continue;
      if (!(floats && scrollsClear(line, box))) problems.add(`covered: “${line.words}” by ${name(cover)}`);
    }
  }
  return [...problems];
};
