// `node job.mjs JOB_AS_JSON` runs Python code in Pyodide. See node.py.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { startPython } from "./web/interpreter.js";

// Node would print the failing line, and all of Pyodide is one line.
process.on("uncaughtException", (error) => {
  console.error(error.name === "PythonError" ? error.message : error);
  process.exit(1);
});

const job = JSON.parse(process.argv[2]);
const load = (name) => import(pathToFileURL(join(job.pyodide, name)));

const { python, layout, takeLayer } = await startPython({
  loadPyodide: (await load("pyodide.mjs")).loadPyodide,
  createModule: (await load("pyodide.asm.mjs")).default,
  indexURL: job.pyodide,
  stdLibURL: job.stdlib,
  locate: (path) => join(job.linked, path.split("/").pop()),
  layers: job.layers.map((path) => new Uint8Array(readFileSync(path))),
  layout: job.layers.length ? JSON.parse(readFileSync(job.layout, "utf8")) : undefined,
  // Otherwise this file's path would be published in the snapshot.
  _sysExecutable: "/python",
  _makeSnapshot: Boolean(job.save),
  async fsInit(FS) {
    for (const [inside, root] of Object.entries(job.mounts)) {
      FS.mkdirTree(inside);
      FS.mount(FS.filesystems.NODEFS, { root }, inside);
    }
  },
});

python.runPython(job.code);
if (job.save) writeFileSync(job.save, takeLayer());
if (job.save && !job.layers.length) writeFileSync(job.layout, JSON.stringify(layout));
