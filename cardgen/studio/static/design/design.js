// The Design tab: the toolbar, the gallery, and beside it the editor, the fairness figures and the findings.

import { h, render } from "../shared/dom.js";
import { announce, toast } from "../shared/notices.js";
import { button, isTyping, plural } from "../shared/widgets.js";
import { change, deck } from "./deck.js";
import { editor } from "./editor.js";
import { fairness } from "./fairness.js";
import { findingsPanel } from "./findings.js";
import { gallery } from "./gallery.js";

const root = document.getElementById("design");
const editing = { id: null, port: null, redraw: show, open, close }; // `port` is the first of two to be joined

export { show as deckChanged };

export function show() {
  const state = deck.state;
  if (!state?.loaded) return render(root);
  const card = state.cards.find(({ id }) => id === editing.id);
  render(root,
    toolbar(state),
    h("div.workspace", { class: card && "editing" },
      gallery(state, editing.id, open),
      h("div.aside", {}, card && editor(state, card, editing), fairness(state.fairness), findingsPanel(state, open))));
}

export function onKey(event) {
  const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : null;
  if (event.key === "Escape" && editing.id !== null) close();
  else if (command === "s") {
    if (isTyping(event)) event.target.blur(); // hands in what was typed
    save();
  } else if (command === "z" && !isTyping(event)) step(event.shiftKey ? "redo" : "undo");
  else return;
  event.preventDefault();
}

function toolbar(state) {
  return h("div.toolbar", {},
    h("p.summary", {},
      h("strong", {}, plural(state.size, "card")),
      h("span.saved", { class: state.unsaved && "unsaved" }, state.unsaved ? "Unsaved changes" : `Saved in ${state.file}`)),
    h("div.row", {},
      button("Add a card", add),
      button("Undo", () => step("undo"), { off: !state.can_undo }),
      button("Redo", () => step("redo"), { off: !state.can_redo }),
      button("Save", save, { class: "primary", off: !state.unsaved })));
}

function open(id) {
  Object.assign(editing, { id, port: null });
  show();
  root.querySelector(".editor")?.focus();
}

function close() {
  const tile = root.querySelector(".tile[aria-expanded=true]") ?? root.querySelector(".tile");
  editing.id = null;
  show();
  tile?.focus();
}

async function add() {
  const answer = await change("add");
  if (answer) open(answer.opened);
}

async function step(direction) {
  if (await change(direction)) announce(direction === "undo" ? "Undone." : "Redone.");
}

async function save() {
  const answer = await change("save");
  if (answer) toast(`Saved ${answer.file}.`);
}
