// Has the server start JupyterLab, and then goes there. notebooks.py is the other end.

import { setText } from "../../../widgets/static/dom.js";
import { askServer } from "./requests.js";

async function openJupyterLab() {
  const { address, problem } = await askServer(location.href, {}).catch((error) => ({ problem: error.message }));
  if (address) return location.replace(address);
  setText(document.querySelector("[role=status]"), problem);
  document.querySelector("progress").hidden = true;
  Object.assign(document.querySelector("button"), { hidden: false, onclick: () => location.reload() });
}

openJupyterLab();
