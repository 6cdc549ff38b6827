// Runs a page's Python off the page's thread, so that a long sum does not freeze it.

async function start({ pyodide, wheels, files = {}, host, argument }) {
  const [python, ...archives] = await Promise.all([
    import(pyodide).then(({ loadPyodide }) => loadPyodide()),
    ...wheels.map((wheel) => fetch(wheel).then((response) => response.arrayBuffer())),
  ]);
  for (const archive of archives) python.unpackArchive(archive, "wheel");
  for (const [name, text] of Object.entries(files)) python.FS.writeFile(name, text);
  return python.pyimport("kidsgames.site.hosting").open_host(host, JSON.stringify(argument), (message) => postMessage(message));
}

const tell = (problem) => postMessage(JSON.stringify(problem));

// The first message says what to start. Wishes wait their turn behind it.
onmessage = ({ data }) => {
  const started = start(data).catch((error) => tell({ unloaded: String(error).slice(-200) }));
  const stopped = (error) => tell({ failed: `Python has stopped. Reload the page to go on. (${String(error).slice(-200)})` });
  onmessage = ({ data }) => started.then((hear) => hear?.(data.wish, ...data.files)).catch(stopped);
};
