// Downloads everything that Python needs, all at once, and restores it from its snapshot.

import { LINKED, startPython } from "./interpreter.js";

const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

const FIRST_USE_WAIT_MS = 90_000;

const fileName = (path) => String(path).split("/").pop();
const binaryOf = (path) => `${fileName(path).split(".")[0].replace(/^_/, "")}.bin`;

const failed = (message) => Object.assign(new Error(message), { sentence: "failed" });

// Started at once, so that it is ready when the page says to begin.
const downloader = new Worker(new URL("download.js", import.meta.url), { type: "module" });
const broken = new Promise((resolve) => (downloader.onerror = resolve));

// A promise of each file's content. `onShare` hears how much has arrived, from 0 to 1.
function download(names, { site, folders, sizes }, onShare) {
  downloader.postMessage({
    sizes: Object.fromEntries(names.map((name) => [site + name, sizes[name]])),
    zstd: `${site}${folders.python}/zstddec.js`,
  });
  downloader.onmessage = ({ data }) => data.share && onShare(data.share);
  const arrival = (name) => (resolve, reject) => {
    broken.then(() => reject(failed("download.js did not start")));
    downloader.addEventListener("message", function heard({ data }) {
      if (data.failure) reject(failed(data.failure));
      if (data.address !== site + name) return;
      downloader.removeEventListener("message", heard);
      resolve(new Uint8Array(data.content));
    });
  };
  return names.map((name) => new Promise(arrival(name)));
}

// An import cannot wait for a promise, so a module needed for the first time is fetched
// synchronously, which a worker may do. Offline, the service worker answers.
function fetchNow(address, size) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.timeout = FIRST_USE_WAIT_MS;
  try {
    request.send();
  } catch {
    return undefined;
  }
  // A Wi-Fi login page can answer in any file's place.
  return request.status === 200 && request.response.byteLength === size
    ? new Uint8Array(request.response)
    : undefined;
}

// Pyodide fetches and compiles `files` by itself. Here it gets them from memory, and a failure,
// which it would only log, is thrown.
async function withFiles(files, action) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address) => new Response(await files[fileName(address)], { headers });
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiateStreaming(...given);
      instance.catch((error) => {
        if (error instanceof WebAssembly.CompileError) error.sentence = "too_old";
        reject(error);
      });
      return instance;
    };
  });
  try {
    return await Promise.race([action(), refused]);
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

// Resolves to a `Connection` of inside/adapter.py, which gives its messages to `send`.
export async function boot(plan, onShare, send) {
  const { site, folders, opening } = plan;
  // Pyodide turns wasm-GC off on iPhones and iPads, where it crashes the tab. An iPad calls itself a
  // Mac and is known only by its touch screen, of which a worker is not told.
  navigator.maxTouchPoints = plan.maxTouchPoints;
  const folder = `${site}${folders.python}/`;
  const compiled = ["pyodide.asm.wasm", ...LINKED];
  const names = [...compiled, "layout", "snapshot"].map((path) => `${folders.python}/${binaryOf(path)}`);
  const downloads = download([...names, `${folders.app}/layer.bin`, `${folders.app}/app.bin`], plan, onShare);
  const layout = downloads[compiled.length].then((content) => new Response(content).json());
  const layers = downloads.slice(compiled.length + 1, -1);
  const files = Object.fromEntries(compiled.map((path, i) => [fileName(path), downloads[i]]));
  files["python_stdlib.zip"] = EMPTY_ZIP;

  const scripts = Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]).catch(
    (error) => {
      throw Object.assign(error, { sentence: error instanceof SyntaxError ? "too_old" : "failed" });
    },
  );
  const starting = scripts.then(([{ loadPyodide }, { default: createModule }]) =>
    withFiles(files, () =>
      startPython({ loadPyodide, createModule, layers, layout, indexURL: folder, locate: fileName }),
    ),
  );
  const [{ python }, app] = await Promise.all([starting, downloads.at(-1), layout, ...downloads]);
  // Only the interpreter needs them now, and together they are larger than its whole memory.
  downloads.length = 0;
  const firstUse = (name) => fetchNow(folder + name, plan.sizes[`${folders.python}/${name}`]);
  const session = python.pyimport("linreg_inside.session");
  const [receive, work, answerQuickly, practise] = session.start(
    app,
    JSON.stringify(opening),
    firstUse,
    send,
  );
  return { receive, work, answerQuickly, practise };
}
