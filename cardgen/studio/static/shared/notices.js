// Short messages: seen and spoken (`toast`), or only spoken by a screen reader (`announce`).

import { Refusal } from "./api.js";
import { h, render } from "./dom.js";
import { prose } from "./widgets.js";

const box = document.getElementById("toast");
let timer;

const close = () => render(box);

/** An error is about the last thing that was tried, so it goes when the user tries another. */
export function dismissError() {
  if (box.querySelector(".error")) close();
}

for (const type of ["pointerdown", "keydown"])
  addEventListener(type, ({ target, repeat }) => repeat || box.contains(target) || dismissError());

/** A "good" one goes soon. One that is "lasting", or an "error", leaves time to read it. */
export function toast(message, kind = "good") {
  const dismiss = h("button", { "aria-label": "Dismiss" }, "×");
  render(box, h("p.toast", { class: kind, onclick: close }, h("span", {}, prose(message)), dismiss));
  clearTimeout(timer);
  timer = setTimeout(close, kind === "good" ? 3000 : 12_000);
}

/** For `.catch`: show what the server refused, and let a fault of the page's own reach the console. */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message, "error");
}

export function announce(message) {
  render(document.getElementById("announcer"), message);
}
