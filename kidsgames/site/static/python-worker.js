// Runs a page's Python off the page's thread, so that a long sum does not freeze it.
// It is joined to the end of python-loader.js.

async function start({ pyodide, wheels, files = {}, host, argument }) {
  const [python, ...archives] = await Promise.all([loadPyodide({ indexURL: new URL(".", pyodide).href }), ...wheels.map(download)]);
  for (const archive of archives) python.unpackArchive(archive, "wheel");
  for (const [name, text] of Object.entries(files)) python.FS.writeFile(name, text);
  return python.pyimport("kidsgames.site.hosting").open_host(host, JSON.stringify(argument), (message) => postMessage(message));
}

const tell = (problem) => postMessage(JSON.stringify(problem));
const lastLine = (error) => String(error?.message ?? error).trim().split("\n").pop().slice(-200);

// The first message says what to start. Wishes wait their turn behind it.
onmessage = ({ data }) => {
  const started = start(data).catch((error) => tell({ unloaded: lastLine(error) }));
  const stopped = (error) => tell({ failed: `Python has stopped. (${lastLine(error)})` });
  onmessage = ({ data }) => started.then((hear) => hear?.(data.wish, ...data.files)).catch(stopped);
};
