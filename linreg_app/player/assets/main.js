// The three ways in: under Streamlit, as the static site's first picture, and in a saved page.
// The first two share one player, so Python takes over without disturbing it.

import { opening, stepInAddress } from "./address.js";
import { bytesOf } from "./decode.js";
import { loadPlotly, loadStyle } from "./library.js";
import { kept, store } from "./memory.js";
import { Player } from "./player.js";
import { page, save } from "./save.js";
import { slide } from "./slide.js";
import { allTold } from "./typing.js";

const isLarge = (text) => text?.length > 20_000;

let player = null;
let received = 0;
let latest = 0;

async function place(parent, interactive) {
  loadPlotly(false);
  await loadStyle();
  player ??= new Player(interactive);
  if (player.root.parentElement === parent) return;
  const focused = player.root.contains(document.activeElement) && document.activeElement;
  parent.append(player.root);
  return focused;
}

/** Python sends large texts again until it hears that they came, so it is told at once. */
function keep(news = {}) {
  const refused = store(news);
  if (Object.values(news).some(isLarge) || refused.length) player.send({ type: "stored", refused });
}

/** What Python hands over once to be saved. */
async function receive(parcel) {
  if (!parcel || parcel.id === received) return;
  received = parcel.id;
  player.send({ type: "received", id: parcel.id });
  const makers = {
    file: () => new Blob([bytesOf(parcel.content)]),
    png: () => slide(player, "png"),
    svg: () => slide(player, "svg"),
    page: () => page(player, parcel.content),
  };
  try {
    save(await makers[parcel.kind](), parcel.name);
  } catch (failure) {
    player.tell("bad", player.scene.text.not_saved);
    throw failure;
  }
}

// How a batch reaches Python through each of its two components; see player/component.py.
const ways = {};
const pageMounted = new Promise((resolve) => (ways.whenPageMounts = resolve));

export const tellPython = (event) => player.send(event);

export function mountPage({ setStateValue }) {
  ways.page = setStateValue;
  ways.whenPageMounts();
}

function deliver(batch) {
  // The static site has a short cut to its Python.
  const { askPython } = window.linregSite;
  if (!batch.quick) pageMounted.then(() => ways.page("batch", batch));
  else if (askPython) askPython(batch).then(hear);
  else ways.player("batch", batch);
}

export async function mount({ data, parentElement, setStateValue }) {
  ways.player = setStateValue;
  const focused = await place(parentElement, true);
  if (data.closed) {
    received = latest = 0;
    player.scenes.forget();
    player.channel.reopen(deliver, opening);
    // Streamlit sends a component's last batch again with every rerun, so a large one is followed up.
    if (Object.values(kept()).some(isLarge)) player.send({ type: "stored", refused: [] });
    return;
  }
  await hear(data);
  if (focused) focused.focus({ preventScroll: true });
}

async function hear(data) {
  // Streamlit may mount the same message twice, or one that the short cut has overtaken.
  if (data.number <= latest) return;
  latest = data.number;
  const shown = player.show(data);
  player.channel.connect(deliver, data);
  keep(data.store);
  if (!player.channel.carries("open")) allTold();
  if (data.more) player.channel.send({ type: "continue" }, "continue", player.drag.of !== null);
  await shown;
  if (!player.root.dataset.live) {
    player.root.dataset.live = "true";
    dispatchEvent(new Event("linreg-live"));
  }
  await receive(data.parcel);
}

export async function showPreview(parent, message) {
  await place(parent, true);
  await player.show({ ...message, cue: { ...message.cue, step: stepInAddress() } });
}

export async function showSaved(parent, message) {
  await place(parent, false);
  await player.show(message);
}
