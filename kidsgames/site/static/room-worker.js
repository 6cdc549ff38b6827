// Runs Python for a game room, off the page's thread, so that a thinking bot does not freeze it.

async function start({ game, pyodide, wheel }) {
  const [python, ours] = await Promise.all([
    import(pyodide).then(({ loadPyodide }) => loadPyodide()),
    fetch(wheel).then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(ours, "wheel");
  const hear = python.pyimport("kidsgames.site.hosting").open_room(game, (message) => postMessage(message));
  onmessage = ({ data }) => hear(data.wish, ...data.files);
}

onmessage = ({ data }) => start(data).catch((error) => postMessage(JSON.stringify({ failed: String(error).slice(-200) })));
