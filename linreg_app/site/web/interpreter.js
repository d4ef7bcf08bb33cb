// Starts Pyodide, at build time under Node and later in the browser's worker. Every use of
// Pyodide's private parts is in this file and the two that it imports.
//
// A snapshot is the interpreter's memory, saved so that a visit need not repeat the imports. It
// comes in layers: one with NumPy and Streamlit, which is slow to make, and one that adds the app.
// Each is stored as its difference (an exclusive or) from what lies under it. Under the first lie
// the data that the WebAssembly file brings, so these are not sent twice, and what Pyodide wrote
// among them about this browser's abilities is kept.

import { addressesOf, checkAddresses, restoreSlots, slotsOf } from "./linking.js";
import {
  listLength,
  putFirstAddresses,
  swapHashes,
  swapNearPointers,
  takeFirstAddresses,
  toggle,
} from "./packing.js";

const LIBRARY = "/lib/python3.14";

// A snapshot points into NumPy's compiled libraries. They are linked before anything else runs,
// which puts them at the same addresses every time.
export const LINKED = ["numpy/_core/_multiarray_umath", "numpy/linalg/_umath_linalg"].map(
  (name) => `${LIBRARY}/site-packages/${name}.cpython-314-wasm32-emscripten.so`,
);

// `locate` turns a path in LINKED into an address that it can be read from. `layers` are results
// of `takeLayer`, and `layout` is that of the start which took them; each may be a promise. The other
// options are those of `loadPyodide`.
export async function startPython({ loadPyodide, createModule, locate, layers, layout, ...options }) {
  let under;
  const found = {};
  const createPyodideModule = async (settings) => {
    const expected = await layout;
    const module = await createModule({
      ...settings,
      dynamicLibraries: [...LINKED],
      locateFile: locate,
      instantiateWasm: (imports, link) =>
        settings.instantiateWasm(imports, (instance, compiled) => {
          if (expected) restoreSlots(instance, expected.slots);
          else found.slots = slotsOf(instance);
          link(instance, compiled);
        }),
      preRun: [
        ...settings.preRun,
        (early) => {
          under = early.HEAP32.slice(0, early._sbrk(0) / 4);
          found.addresses = addressesOf(early);
        },
      ],
    });
    if (expected) checkAddresses(found.addresses, expected.addresses);
    let snapshot;
    for await (const layer of layers) {
      snapshot = layer.subarray(0, -listLength(layer));
      const memory = putFirstAddresses(memoryIn(snapshot), layer.subarray(snapshot.length));
      under = toggle(swapNearPointers(memory), under);
    }
    layers.length = 0;
    const restore = module.API.restoreSnapshot;
    module.API.restoreSnapshot = () => {
      module.API.restoreSnapshot = restore;
      module._emscripten_resize_heap(snapshot.length);
      const state = restore(snapshot);
      swapHashes(module.HEAP32, module);
      // Pyodide holds on to this function's surroundings, and these are tens of megabytes.
      if (!options._makeSnapshot) snapshot = under = null;
      return state;
    };
    return module;
  };
  const python = await loadPyodide({
    ...options,
    createPyodideModule,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    packageBaseUrl: options.indexURL,
    env: { PYTHONPATH: LIBRARY, PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" },
    // A stand-in, so that Pyodide is instantiated while the real one is still on its way.
    _loadSnapshot: layers.length ? new Uint8Array(1) : undefined,
  });
  return { python, layout: found, takeLayer: () => takeLayer(python, under) };
}

function memoryIn(snapshot) {
  const headerLength = new Uint32Array(snapshot.buffer, 0, 2)[1];
  return new Int32Array(snapshot.buffer, headerLength, (snapshot.length - headerLength) / 4);
}

function takeLayer(python, under) {
  const module = python._module;
  const loaded = Object.keys(module.LDSO.loadedLibsByName).filter((name) => name.endsWith(".so"));
  const unlinked = loaded.filter((name) => !LINKED.includes(name));
  if (unlinked.length) throw new Error(`Import ${unlinked} on first use, or add it to LINKED`);
  const end = clearUnusedMemory(module);
  const whole = python.makeMemorySnapshot();
  const memory = swapNearPointers(toggle(swapHashes(memoryIn(whole), module), under));
  const snapshot = whole.subarray(0, memory.byteOffset + Math.max(end, under.byteLength));
  const list = takeFirstAddresses(memoryIn(snapshot));
  const layer = new Uint8Array(snapshot.length + list.length);
  layer.set(snapshot);
  layer.set(list, snapshot.length);
  return layer;
}

// Freed blocks keep their old contents, which would be sent for nothing. Returns the heap's end.
function clearUnusedMemory(module) {
  module.HEAP8.fill(0, module.___stack_low, module._emscripten_stack_get_current());
  const blocks = [];
  const end = module._sbrk(0);
  for (let size = 1 << 16; size >= 8; size /= 2) {
    let block;
    do {
      blocks.push((block = module._malloc(size)));
      module.HEAP8.fill(0, block, block + size);
    } while (block < end);
  }
  for (const block of blocks) module._free(block);
  return module._sbrk(0);
}
