// Shows how to join a live class: its address, its code and a QR code. If nobody joins, it says what to try.

import { button, element, labelled, menu, setText, trustedHtml } from "../../../widgets/static/dom.js";

const WORRY_AFTER = 45_000; // Milliseconds.
const SAME_NETWORK = "Check that this computer and the other devices are on the same Wi-Fi. A guest network and a staff network are usually kept apart.";
const FIREWALL = "If this computer asked whether Python may accept connections, the answer must be yes. Look for Python in the firewall's settings.";
const HOTSPOT = "Many networks keep all their devices apart. Try a phone's hotspot or a spare router instead: neither needs the internet.";
const PROXY = "Open the address on a device of your own. If that fails, ask whoever runs the server to check the proxy, which must pass on WebSockets.";
const REACHED = "A device has opened the page, so the address works. Check that people are typing the code, and that no filter is blocking WebSockets.";

export const shortAddress = (address) => address.replace(/^http:\/\//, "").replace(/\/$/, "");
export const spacedCode = (code) => `${code.slice(0, 4)} ${code.slice(4)}`;

export class JoinPanel {
  /** `direct(action)` sends a teacher's action. `lastResort` is the last thing that is suggested. */
  constructor(direct, lastResort = "You can always teach without devices, and type or paste the class's answers on the projector.") {
    Object.assign(this, { direct, lastResort });
    [this.address, this.code] = [element("b", { class: "address" }), element("b", { class: "join-code" })];
    [this.qr, this.joined, this.advice] = [trustedHtml("qr", ""), element("p", { class: "joined", role: "status" }), element("div", { class: "advice", role: "status" })];
    Object.assign(this.qr, { role: "img", ariaLabel: "A QR code for the same address and code" });
    const words = element("div", {}, element("p", {}, "Go to ", this.address), element("p", {}, "and type the code ", this.code), this.joined);
    this.node = element("div", { class: "join-panel" }, words, this.qr, this.advice);
  }

  /** `live` is the "live" part of the server's description of the class. */
  update(live) {
    if (live.code !== this.live?.code) {
      clearTimeout(this.timer);
      this.isLate = false;
      this.timer = setTimeout(() => ((this.isLate = true), this.update(this.live)), WORRY_AFTER);
    }
    if (live.qr !== this.live?.qr) this.qr.innerHTML = live.qr;
    this.live = live;
    setText(this.address, shortAddress(live.address));
    setText(this.code, spacedCode(live.code));
    const count = live.joined ? `${live.joined} ${live.joined === 1 ? "has" : "have"} joined.` : "Nobody has joined yet.";
    setText(this.joined, live.is_locked ? `${count} Joining is locked.` : count);
    const reasons = JSON.stringify([this.isLate, !live.joined, live.was_reached, live.address, live.addresses]);
    if (reasons !== this.reasons) this.advice.replaceChildren(...(this.isLate && !live.joined ? this.whatToTry(live) : []));
    this.reasons = reasons;
  }

  whatToTry({ was_reached, is_behind_a_proxy, address, addresses }) {
    const tips = was_reached ? [REACHED] : is_behind_a_proxy ? [PROXY] : [SAME_NETWORK, FIREWALL, HOTSPOT];
    const choose = ({ target }) => this.direct({ do: "show_address", address: target.value });
    const others = addresses.length > 1 && labelled("This computer has several addresses. Try another: ", menu("The address to show", addresses.map((each) => [each, shortAddress(each)]), address, choose));
    return [element("b", {}, "If nobody can join"), element("ul", {}, [...tips, others, this.lastResort].filter(Boolean).map((tip) => element("li", {}, tip)))];
  }
}

/** Asks for a yes or a no to each request to carry on from another device. */
export class MoveRequests {
  node = element("div", { role: "alert" });

  constructor(direct) {
    this.direct = direct;
  }

  update({ moves, pupils }) {
    if (JSON.stringify(moves) === this.shown) return;
    this.shown = JSON.stringify(moves);
    const ask = ({ pupil, number }) => {
      const answer = (label, is_allowed) => button(label, () => this.direct({ do: "answer_move", number, is_allowed }));
      const words = `A device that shows the number ${number} wants to carry on as “${pupils.find(({ id }) => id === pupil)?.name}”.`;
      return element("div", { class: "notice" }, element("p", {}, words), element("p", { class: "row" }, answer("Yes, it is theirs", true), answer("No", false)));
    };
    this.node.replaceChildren(...moves.map(ask));
  }
}
