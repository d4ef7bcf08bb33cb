// Building elements. Text always goes in as text nodes, so nothing that a user typed is read as markup.

const SVG = "http://www.w3.org/2000/svg";

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zm6 0h4v14h-4z",
  forward: "M6 6v12l9-6zm10 0h2v12h-2z",
  back: "M18 6v12l-9-6zM6 6h2v12H6z",
  restart: "M12 5V2L7 6l5 4V7a6 6 0 1 1-6 6H4a8 8 0 1 0 8-8z",
  enlarge: "M13 5h6v6h-2V8.4l-3.5 3.5-1.4-1.4L15.6 7H13zM5 13h2v2.6l3.5-3.5 1.4 1.4L8.4 17H11v2H5z",
  more: "M4 10.5h3v3H4zm6.5 0h3v3h-3zm6.5 0h3v3h-3z",
  close: "M6 7.4 7.4 6 12 10.6 16.6 6 18 7.4 13.4 12l4.6 4.6-1.4 1.4-4.6-4.6L7.4 18 6 16.6l4.6-4.6z",
};

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) =>
  svg(
    "svg",
    { viewBox: "0 0 24 24", class: "lp-icon", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", class: "lp-button", onclick, ...attributes }, label);

export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, {
    class: "lp-button lp-square",
    "aria-label": label,
    title: label,
    ...attributes,
  });

export function setLabel(element, label) {
  if (element.getAttribute("aria-label") === label && element.title === label) return;
  element.setAttribute("aria-label", label);
  element.title = label;
}

/** Writing the same text again would still cost a layout on every frame. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setData(element, name, value) {
  if (element.dataset[name] !== String(value)) element.dataset[name] = value;
}

/** Replace the children, keeping the keyboard on the control with the same `data-name`. */
export function rebuild(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.name;
  element.replaceChildren();
  fill(element, {}, children);
  if (focused) element.querySelector(`[data-name="${focused}"]`)?.focus({ preventScroll: true });
}

/** A table whose first column heads its rows. */
export const table = (heads, rows, attributes = {}) =>
  html(
    "table",
    { class: "lp-table", ...attributes },
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        heads.map((head) => html("th", { scope: "col" }, head)),
      ),
    ),
    html(
      "tbody",
      {},
      rows.map(([first, ...rest]) =>
        html(
          "tr",
          {},
          html("th", { scope: "row" }, first),
          rest.map((cell) => html("td", {}, cell)),
        ),
      ),
    ),
  );
