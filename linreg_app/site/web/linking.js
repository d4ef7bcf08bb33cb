// A snapshot is full of addresses: of data in memory, and of functions in WebAssembly's table. It is
// of use only where linking has put everything just where it was when the snapshot was taken.

// For each export that the main module's table also holds, its slot.
export function slotsOf({ exports }) {
  const table = tableOf(exports);
  const slots = new Map(Array.from({ length: table.length }, (_, slot) => [table.get(slot), slot]));
  return Object.fromEntries(
    Object.entries(exports)
      .filter(([, value]) => slots.has(value))
      .map(([name, value]) => [name, slots.get(value)]),
  );
}

// WebKit takes an export and its entry in the table for two functions (WebKit bug 165825). Emscripten
// would then give each a second slot, and so move every library that it links afterwards.
export function restoreSlots({ exports }, slots) {
  const table = tableOf(exports);
  for (const [name, slot] of Object.entries(slots)) table.set(slot, exports[name]);
}

const tableOf = (exports) => exports.__indirect_function_table;

// A checksum of where each linked symbol is, and where the heap begins.
export function addressesOf(module) {
  const addresses = Object.keys(module.GOT)
    .sort()
    .map((name) => module.GOT[name].value);
  return addresses.reduce((sum, address) => (Math.imul(sum, 31) + address) | 0, module._sbrk(0));
}

export function checkAddresses(found, expected) {
  if (found === expected) return;
  const error = new Error("This engine links Python at other addresses than its snapshot has");
  throw Object.assign(error, { sentence: "unsupported" });
}
