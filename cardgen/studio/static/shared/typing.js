// Boxes whose value is the server's. What is typed in one is held here until the server has taken it, so that a
// Save can hand it in first, Esc can drop it, and a refusal stays beside the box.

import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { complain } from "./notices.js";
import { prose } from "./widgets.js";

const held = new Map(); // by the box's key: {text, node, submit, sent, refusal}
let redraw;

export function watchTyping(listener) {
  redraw = listener;
}

/** `submit(text)` throws a Refusal if the text won't do. The box and any refusal go into a `field`. */
export function textBox(key, value, submit, props = {}) {
  const typed = current().get(key);
  function oninput({ target }) {
    held.set(key, { text: target.value, node: target, submit });
    redraw();
  }
  function onkeydown(event) {
    const undoes = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (event.key === "Enter") send(key);
    else if ((event.key === "Escape" || undoes) && held.delete(key)) {
      event.preventDefault();
      event.stopPropagation();
      redraw();
    }
  }
  const leave = () => void send(key);
  const events = { oninput, onkeydown, onchange: leave, onblur: leave };
  const state = { value: typed?.text ?? String(value), "aria-invalid": typed?.refusal ? true : null };
  return h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...props, ...state, ...events });
}

export function refusalOf(...keys) {
  const message = keys.map((key) => current().get(key)?.refusal).find(Boolean);
  const mount = (node) => node.scrollIntoView({ block: "nearest" });
  return message && h("small.refusal", { role: "alert", mount }, prose(message));
}

export function isAnyTyped() {
  return current().size > 0;
}

/** Hands in all that is typed. If some of it is refused, that box gets the focus, and this gives false. */
export async function handIn() {
  await Promise.all([...current().keys()].map(send));
  const refused = [...current().values()].find((typed) => typed.refusal);
  refused?.node.focus();
  return !refused;
}

export function dropTyped() {
  held.clear();
}

/** A box that has left the page takes its text with it. */
function current() {
  for (const [key, { node }] of held) if (!node.isConnected || node.closest("[hidden]")) held.delete(key);
  return held;
}

function send(key) {
  const typed = held.get(key);
  if (typed) return (typed.sent ??= sendOnce(key, typed));
}

async function sendOnce(key, typed) {
  try {
    await typed.submit(typed.text);
    if (held.get(key) === typed) held.delete(key);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(typed, { refusal: error.message, sent: null });
    if (!current().has(key)) complain(error);
  }
  redraw();
}
