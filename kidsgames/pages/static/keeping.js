// What a page keeps in the browser. Each thing has a key of its own and is written at once, so
// closing the tab loses nothing, and two tabs never write over each other's work.

const KEPT_FORMAT = 1;

class Keeper {
  followers = new Map();

  /** `kind` is "localStorage", or "sessionStorage" for what should last only as long as the tab. */
  // Some servers show a page both with and without its ending.
  constructor(kind, page = location.pathname.replace(/\.html$/, "")) {
    this.kind = kind;
    this.prefix = `kidsgames-page-${KEPT_FORMAT} ${page} `;
    addEventListener("storage", ({ key }) => {
      const name = key?.startsWith(this.prefix) && key.slice(this.prefix.length);
      if (name === "cleared") location.reload();
      else if (name && this.get(name) != null) this.followers.get(name)?.(this.get(name));
    });
  }

  get(name) {
    try {
      return JSON.parse(window[this.kind].getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  keep(name, value) {
    try {
      window[this.kind].setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      const warning = "This browser will not keep your work. Leave this tab open until you have finished, or handed it in.";
      if (!document.getElementById("unkept")) document.querySelector("header, nav").append(element("p", { id: "unkept", role: "alert" }, warning));
    }
  }

  /** Call `use` whenever another tab changes this. */
  follow(name, use) {
    this.followers.set(name, use);
  }

  startAgain(question) {
    if (!confirm(question)) return;
    try {
      for (const key of Object.keys(window[this.kind])) if (key.startsWith(this.prefix)) window[this.kind].removeItem(key);
      this.keep("cleared", Date.now());
    } finally {
      location.reload();
    }
  }
}
