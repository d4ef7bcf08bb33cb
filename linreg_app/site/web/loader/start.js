// The order of a visit: the first picture, then the live app, then a copy for offline use.

import { goLive, prepareWorker } from "./live.js";
import { keepForOffline, whenHere } from "./offline.js";
import { showOutline } from "./outline.js";
import { opening } from "./player/address.js";
import { speak } from "./player/late.js";
import { loadPlotly, loadStyle } from "./player/library.js";
import { store } from "./player/memory.js";

const shell = window.linregShell;
const address = (part, name) => new URL(`${shell.plan.folders[part]}/${name}`, document.baseURI).href;

window.linregSite = {
  player: address("app", "player/"),
  plotly: address("plotly", "plotly-basic.min.js"),
  plotly3d: address("plotly", "plotly-gl3d.min.js"),
  whenHere,
};
speak(shell.plan.network[shell.language]);

async function read(name) {
  const response = await fetch(address("app", name));
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return response.json();
}

const preview = shell.preview && read(shell.preview);

// A published lab's short address stands for its link, and for its data if the link cannot hold them.
async function openingOf(published) {
  if (!published) return opening();
  shell.link = (await preview).link;
  history.replaceState(null, "", `#${shell.link}`);
  return opening();
}

async function withData(opened, published) {
  if (!published?.held) return opened;
  // Python takes these as stored already, unless it is told otherwise.
  const held = await read(published.held);
  const stored = { type: "stored", refused: store(held) };
  return { ...opened, kept: { ...opened.kept, ...held }, typed: [...opened.typed, stored] };
}

async function firstPicture() {
  // Also without a preview: if the player's files do not arrive, the shell must be there to say so.
  const [message] = await Promise.all([
    preview,
    loadPlotly(false),
    loadStyle(),
    import("./player/components.js"),
  ]);
  if (!message) return;
  await (await import("./player/main.js")).showPreview(shell.stage, message);
  shell.previewShown();
}

// Python is told the address once, so another link typed while it starts means starting again. So does
// a short address, which Python does not know.
addEventListener("popstate", (event) => {
  if (!shell.stage.isConnected && !shell.publishedHere()) return;
  event.stopImmediatePropagation();
  location.reload();
});

try {
  const python = shell.able && prepareWorker(address);
  const published = shell.publishedHere();
  const opened = await openingOf(published);
  const outline = showOutline(shell, (name) => read(`outlines/${name}.json`));
  const picture = firstPicture();
  // The large downloads would hold up whatever there is to show first.
  await Promise.all([outline, shell.preview ? picture : Promise.race([outline, picture])]);
  if (python) {
    await Promise.all([picture, goLive(shell, address, python, await withData(opened, published))]);
    await keepForOffline();
  }
} catch (error) {
  console.warn(error);
  shell.fail(error.sentence ?? "failed");
}
