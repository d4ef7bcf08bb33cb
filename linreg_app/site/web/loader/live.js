// Starts Python and Streamlit's front end side by side, then swaps the shell for the live page.

// If the script has run but no player appears, whatever Streamlit has to say is shown instead.
const PLAYER_WAIT_MS = 10000;

const heard = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

function link(rel, href) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel, href, onload, onerror }));
  });
}

// The worker's news comes on a port of its own, since stlite takes over the worker's messages.
function startPython(shell, address, worker, opening, onDownloaded) {
  const { port1: news, port2 } = new MessageChannel();
  const { folders, sizes } = shell.plan;
  const { maxTouchPoints } = navigator;
  const plan = { site: address("app", "../"), folders, sizes, opening, maxTouchPoints };
  worker.postMessage({ type: "start", data: plan }, [port2]);
  return new Promise((resolve, reject) => {
    news.onmessage = ({ data }) => {
      if (data.failure) {
        // Python can also fail later, when nothing waits on this promise.
        shell.fail(data.failure.sentence);
        reject(data.failure);
      } else if (data.ran) resolve();
      else if (data.share < 1) shell.progress("downloading", data.share);
      else {
        shell.progress("starting");
        onDownloaded();
      }
    };
  });
}

// stlite would start a worker of its own, which installs packages one by one, and has no option to
// be given another. So it is handed ours when it asks for one. See worker.js for what they say.
function mountOn(worker, mount, root) {
  const RealWorker = window.Worker;
  let handedOver = false;
  window.Worker = function () {
    handedOver = true;
    return worker;
  };
  try {
    mount({ entrypoint: "app.py", disableProgressToasts: true, disableErrorToasts: true }, root);
  } finally {
    window.Worker = RealWorker;
  }
  if (!handedOver) throw new Error("stlite no longer starts its worker within mount(): update live.js");
  worker.postMessage({ type: "mounted" });
}

async function startFrontEnd(shell, address, worker, root) {
  const early = shell.plan.first_screen.map((name) => link("modulepreload", address("stlite", name)));
  const [{ mount }] = await Promise.all([
    import(address("stlite", "stlite.js")),
    link("stylesheet", address("stlite", "stlite.css")),
    // Safari before 17 ignores these, and never says that they have loaded.
    ...(document.createElement("link").relList.supports("modulepreload") ? early : []),
  ]);
  mountOn(worker, mount, root);
}

// The worker is started before the first picture is drawn, but downloads nothing large until told.
export function prepareWorker(address) {
  const worker = new Worker(address("app", "worker.js"), { type: "module" });
  return { worker, broken: new Promise((resolve) => (worker.onerror = resolve)) };
}

// The player's quick batches go straight to Python; see `answer_quickly` in page.py.
const askerOf = (worker) => (batch) =>
  new Promise((resolve) => {
    const { port1: reply, port2 } = new MessageChannel();
    reply.onmessage = ({ data }) => {
      reply.close();
      resolve(JSON.parse(data));
    };
    worker.postMessage({ type: "quick", data: JSON.stringify(batch) }, [port2]);
  });

export async function goLive(shell, address, { worker, broken }, opening) {
  const root = document.getElementById("root");
  window.linregSite.askPython = askerOf(worker);
  // The player moves into the page before it says so, and both must be painted in the same frame.
  const moved = new MutationObserver(() => reveal());
  function reveal() {
    moved.disconnect();
    root.classList.remove("lab-waiting");
    root.inert = false;
    shell.remove();
  }
  if (shell.preview) moved.observe(shell.stage, { childList: true });
  const live = heard(window, "linreg-live");
  // Python takes longer to start than the front end does, so its files come first.
  let onDownloaded;
  const downloaded = new Promise((resolve) => (onDownloaded = resolve));
  const ran = Promise.race([
    startPython(shell, address, worker, opening, onDownloaded),
    broken.then((error) => Promise.reject(error)),
  ]);
  const started = Promise.all([ran, downloaded.then(() => startFrontEnd(shell, address, worker, root))]);
  await Promise.race([
    live,
    started.then(() => new Promise((resolve) => setTimeout(resolve, PLAYER_WAIT_MS))),
  ]);
  reveal();
  worker.postMessage({ type: "live" });
}
