// Changes to a snapshot's memory, seen as 32-bit words, that make it compress better and can be undone.

export function toggle(words, under) {
  for (let i = 0; i < under.length; i++) words[i] ^= under[i];
  return words;
}

// Many pointers point just beside themselves, and compress better as distances. This swaps the
// values near a word's own address with those near MARK, so doing it again undoes it.
export function swapNearPointers(words) {
  const MARK = 0x7f000000;
  const NEAR = 2048;
  for (let i = NEAR; i < words.length; i++) {
    const word = words[i];
    if (word === 0) continue;
    if (Math.abs(word - 4 * i) < NEAR) words[i] = word - 4 * i + MARK;
    else if (Math.abs(word - MARK) < NEAR) words[i] = word - MARK + 4 * i;
  }
  return words;
}

// Each string keeps its hash, four bytes that nothing can shorten but Python can work out again. This
// swaps a hash that it has found to be right with MARK, so again a second call undoes the first.
// `words` is `module`'s memory or a copy. An ASCII string is: count, type, length, hash, state, letters.
export function swapHashes(words, module) {
  const MARK = 0x7e000000;
  const LONGEST = 256;
  const type = Number(module._PyUnicode_Type);
  for (let i = 0; i < words.length - LONGEST; i += 2) {
    if (words[i + 1] !== type || words[i + 3] === -1 || words[i + 2] >>> 0 > LONGEST) continue;
    const hash = module._Py_HashBuffer(4 * (i + 5), words[i + 2]);
    if (words[i + 3] === hash) words[i + 3] = MARK;
    else if (words[i + 3] === MARK) words[i + 3] = hash;
  }
  return words;
}
