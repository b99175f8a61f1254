// Handing out a file, after a warning if the deck has errors.

import { ask, download } from "../shared/api.js";
import { confirmed } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { complain } from "../shared/notices.js";
import { handIn } from "../shared/typing.js";
import { button, prose, working } from "../shared/widgets.js";
import { deck, settled } from "./deck.js";

const MOST_ERRORS = 5;
const making = new Set(); // the names of the files on their way
const notes = new Map(); // by name: what the server said of a file, and for which version of the deck
let warnedOf; // the version of the deck that the user wants in spite of its errors

export function downloadButton({ name, label }, redraw, details = {}, props = {}) {
  const busy = making.has(name);
  const get = () => fetchFile(name, details, redraw);
  return button(busy ? working(label) : `↓ ${label}`, get, { off: busy, "aria-label": `Download: ${label}`, ...props });
}

export function isMaking(name) {
  return making.has(name);
}

/** What was said of the file when it was last made, unless the deck has changed since. */
export function notesOn(name) {
  const said = notes.get(name);
  const isCurrent = said?.version === deck.state.deck_version && said.notes.length > 0;
  return isCurrent && said.notes.map((note) => h("small.made", {}, prose(note)));
}

export async function fetchFile(name, details, redraw) {
  making.add(name);
  redraw();
  try {
    if (!(await handIn())) return;
    await settled();
    const version = deck.state.deck_version;
    if (await isWanted(version))
      notes.set(name, { version, notes: await download("print/file", { name, ...details }) });
  } catch (error) {
    complain(error);
  } finally {
    making.delete(name);
    redraw();
  }
}

async function isWanted(version) {
  const { errors } = warnedOf === version ? { errors: [] } : await ask("print/errors");
  if (errors.length === 0) return true;
  const explanation = [
    h(
      "ul.errors",
      {},
      errors.slice(0, MOST_ERRORS).map((error) => h("li", {}, prose(error))),
    ),
    h("p", {}, "Mend that on the Design tab before you spend paper or money on it."),
  ];
  if (await confirmed("This deck doesn’t work yet", explanation, "Download anyway")) warnedOf = version;
  return warnedOf === version;
}
