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

// An address that has not come up before is new to the compressor, but objects are mostly first named in
// the order in which they lie. So each such word becomes FIRST, and its distance from the one before goes
// in a list of its own: all the lowest bytes, then all the second, and so on, and last the list's length.
const FIRST = 0x7d000000;

export function takeFirstAddresses(words) {
  const seen = new Uint8Array(words.length / 2 + 1);
  const distances = [];
  for (let i = 0, last = 0; i < words.length; i++) {
    const place = words[i] / 8;
    // Small numbers are not addresses. A word that happens to be the mark goes in the list like one.
    const fresh = Number.isInteger(place) && place >= 1 << 20 && place < seen.length && !seen[place];
    if (!fresh && words[i] !== FIRST) continue;
    distances.push(((place - last) << 1) ^ ((place - last) >> 31));
    [seen[place], words[i], last] = [1, FIRST, place];
  }
  const count = distances.length;
  const list = new Uint8Array(4 * count + 4);
  for (let i = 0; i < 4 * count; i++) list[i] = distances[i % count] >>> (8 * Math.floor(i / count));
  new DataView(list.buffer).setUint32(4 * count, count);
  return list;
}

/** How many of the last `bytes` are such a list. */
export const listLength = (bytes) =>
  4 * new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4) + 4;

export function putFirstAddresses(words, list) {
  const count = list.length / 4 - 1;
  for (let i = 0, next = 0, last = 0; next < count; i++) {
    if (words[i] !== FIRST) continue;
    const coded =
      list[next] |
      (list[count + next] << 8) |
      (list[2 * count + next] << 16) |
      (list[3 * count + next] << 24);
    last += (coded >>> 1) ^ -(coded & 1);
    words[i] = 8 * last;
    next++;
  }
  return words;
}
