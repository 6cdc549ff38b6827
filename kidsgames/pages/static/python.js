// A page's way to its Python: in a web worker on the site, or on the teacher's computer.
// Each gives a function that sends a wish, and calls `hear` with each answer, in order.

function pythonInWorker({ pyodide, wheels, ...settings }, hear) {
  const whole = (address) => new URL(address, location).href;
  const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
  const failed = (reason) => `Python could not be loaded. Check the connection, and reload. A school's filter may be blocking ${new URL(pyodide, location).host}. (${reason})`;
  worker.onerror = (error) => hear({ failed: failed(error.message ?? "This browser may be too old.") });
  worker.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    hear(message.unloaded ? { failed: failed(message.unloaded) } : message);
  };
  worker.postMessage({ ...settings, pyodide: whole(pyodide), wheels: wheels.map(whole) });
  return (wish, files = []) => worker.postMessage({ wish: JSON.stringify(wish), files });
}

function pythonOnServer({ lesson }, hear) {
  const page = String(Math.random());
  const encoded = (file) => btoa(Array.from(new Uint8Array(file), (byte) => String.fromCharCode(byte)).join(""));
  let [queue, sent] = [Promise.resolve(), 0];
  async function ask(request) {
    const response = await fetch("wish", { method: "POST", body: JSON.stringify(request) }).catch(() => null);
    const stopped = "Python has stopped. Open the projector again, from the start page or with: python start.py teach";
    for (const message of response?.ok ? await response.json() : [{ failed: stopped }]) hear(message);
  }
  return (wish, files = []) => {
    const request = { page, lesson, wish, files: files.map(encoded), is_first: sent++ === 0 };
    queue = queue.then(() => ask(request)).catch(console.error);
  };
}

/** Start the Python that this page's settings describe. If it fails, the page says so. */
function startPython(hear) {
  const settings = JSON.parse(document.getElementById("python-settings").textContent);
  return (settings.pyodide ? pythonInWorker : pythonOnServer)(settings, (message) => {
    if (message.failed) Object.assign(document.getElementById("python"), { className: "failed", textContent: message.failed });
    hear(message);
  });
}

/** The few parts of a widget's model that our views use. `tell` gives it a message from Python. */
function pageModel(send) {
  const [state, listeners] = [{ _speed: "normal" }, {}];
  return {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    save_changes() {},
    on: (event, listener) => (listeners[event] = listener),
    off: (event) => delete listeners[event],
    send: (wish, _, files = []) => send(wish, files),
    tell(message) {
      const parts = ["stage", "scene"].filter((part) => message[part]);
      for (const part of parts) {
        state[`_${part}`] = message[part];
        listeners[`change:_${part}`]?.();
      }
      if (!parts.length) listeners["msg:custom"]?.(message);
    },
  };
}
