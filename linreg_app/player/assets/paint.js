// Colours come as `var(--name)`; Plotly and saved pictures need the values of the theme in force.

export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

// Asking the page for a colour makes it work out every pending style first.
const known = new Map();

function colourOf(_, name) {
  const key = `${darkTheme.matches} ${name}`;
  if (!known.get(key))
    known.set(key, getComputedStyle(document.documentElement).getPropertyValue(name).trim());
  return known.get(key);
}

export function paint(value, key = "") {
  if (typeof value === "string")
    return key.includes("color") ? value.replace(/^var\((.+)\)$/, colourOf) : value;
  if (Array.isArray(value)) return value.map((item) => paint(item, key));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, paint(item, name)]));
}
