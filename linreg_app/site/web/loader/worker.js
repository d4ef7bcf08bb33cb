// Python's side of stlite. Its front end sends here the messages that it would send to a Streamlit
// server over a WebSocket. Its HTTP requests (st.file_uploader, media) are not answered, since the
// lab makes none.

import { boot } from "./boot.js";

const PRACTICE_TURNS = 60;

let news;
let connection;

// Engines and Python each have their own words for it.
const NO_MEMORY = /out of memory|MemoryError|allocation failed|could not allocate|cannot enlarge memory/i;

function report({ message, sentence = NO_MEMORY.test(message) ? "no_memory" : "crashed" }) {
  news.postMessage({ failure: { message, sentence } });
}

function send(message) {
  postMessage({ type: "websocket:message", data: { payload: message.buffer } }, [message.buffer]);
}

// The script runs in a task of its own, after the messages that came while Python was busy. So a
// burst of changes costs one run, and a long run can be stopped between two slices.
const later = new MessageChannel();
let due = false;
let ran = false;

later.port1.onmessage = async () => {
  due = false;
  try {
    (await connection).work();
    if (!ran) news.postMessage({ ran: (ran = true) });
  } catch (error) {
    // Streamlit shows the script's own exceptions, so this is Python itself failing, as for want of memory.
    report(error);
  }
};

const handlers = {
  start(plan, port) {
    news = port;
    connection = boot(plan, (share) => news.postMessage({ share }), send);
    connection.catch(report);
  },
  mounted() {
    // The front end may connect and ask for the first run while Python is still starting.
    postMessage({ type: "event:loadFinished" });
  },
  async live() {
    const { practise } = await connection;
    for (let turn = 0; turn < PRACTICE_TURNS; turn++) {
      // Whatever the student does comes first.
      await new Promise((resume) => setTimeout(resume));
      practise(turn);
    }
  },
  async quick(batch, port) {
    try {
      port.postMessage((await connection).answerQuickly(batch));
    } catch (error) {
      report(error);
    }
    port.close();
  },
  "websocket:connect"(_, port) {
    port.postMessage({ type: "reply" });
  },
  async "websocket:send"({ payload }, port) {
    // The front end listens on this port for a reply that it does not need; closed, it can be freed.
    port?.close();
    // A failure to start has been reported already.
    const python = await connection.catch(() => null);
    if (!python) return;
    python.receive(payload);
    if (!due) later.port2.postMessage((due = true));
  },
};

onmessage = ({ data: { type, data }, ports: [port] }) => {
  if (!handlers[type]) throw new Error(`stlite sent "${type}", which worker.js does not know`);
  handlers[type](data, port);
};
