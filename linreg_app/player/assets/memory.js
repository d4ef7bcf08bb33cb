// The texts that Python asks this tab to keep; see session/memory.py. They last as long as the tab.
// Storage can be full, or denied to an embedded page.

const PREFIX = "linreg:";
// Large texts must leave this much room for the small ones, which change all the time.
const SPARE = { name: "linreg-spare", length: 200_000 };

const isLarge = (name) => /^(data|file):/.test(name);

export function withStorage(use, otherwise) {
  try {
    return use(sessionStorage);
  } catch {
    return otherwise;
  }
}

const namesIn = (storage) =>
  Object.keys(storage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));

export const kept = () =>
  withStorage(
    (storage) => Object.fromEntries(namesIn(storage).map((name) => [name, storage[PREFIX + name]])),
    {},
  );

function put(name, text) {
  const stored = withStorage((storage) => {
    if (isLarge(name)) storage.setItem(SPARE.name, " ".repeat(SPARE.length));
    storage.setItem(PREFIX + name, text);
    return true;
  }, false);
  if (isLarge(name)) withStorage((storage) => storage.removeItem(SPARE.name));
  return stored;
}

const remove = (name) => withStorage((storage) => storage.removeItem(PREFIX + name));

/** Store each text, and remove each null. Returns the names of the large ones for which there was no room. */
export function store(news) {
  const refused = [];
  const rank = ([name, text]) => (text === null ? 0 : name.startsWith("file:") ? 2 : 1);
  for (const [name, text] of Object.entries(news).sort((one, other) => rank(one) - rank(other))) {
    if (text === null) remove(name);
    // The numbers that are in use count for more than the rest of any file.
    const files = () => withStorage(namesIn, []).filter((other) => other.startsWith("file:"));
    while (text !== null && !put(name, text)) {
      const yielding = name.startsWith("file:") ? null : files()[0];
      if (yielding) remove(yielding);
      if (yielding || isLarge(name)) refused.push(yielding ?? name);
      if (!yielding) break;
    }
  }
  return refused;
}
