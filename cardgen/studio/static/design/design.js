// The Design tab: the gallery with the editor over it, and beside them the findings and the fairness figures.

import { h, render } from "../shared/dom.js";
import { announce, toast } from "../shared/notices.js";
import { button, isTyping, plural } from "../shared/widgets.js";
import { change, deck } from "./deck.js";
import { editor } from "./editor.js";
import { fairness } from "./fairness.js";
import { findingsPanel } from "./findings.js";
import { gallery } from "./gallery.js";

const root = document.getElementById("design");
// A new object each time that a card is opened, so that an edit still on its way can't land on the next card.
// `port` is the first of two to be joined.
let editing = { id: null };
let openings = 0;

export { show as deckChanged };

export function show() {
  const state = deck.state;
  if (!state?.loaded) return render(root);
  const card = state.cards.find(({ id }) => id === editing.id);
  render(
    root,
    toolbar(state),
    h(
      "div.workspace",
      {},
      h("div.bench", {}, gallery(state, editing.id, { open, redraw: show }), card && editor(state, card, editing)),
      h("div.aside", { tabindex: 0 }, findingsPanel(state, open), fairness(state.fairness)),
    ),
  );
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
  return h(
    "div.toolbar",
    {},
    h(
      "p.summary",
      {},
      h("strong", {}, plural(state.size, "card")),
      h(
        "span.saved",
        { class: state.unsaved && "unsaved" },
        state.unsaved ? "Unsaved changes" : `Saved in ${state.file}`,
      ),
      h("span.tip", {}, "Pick a card to edit it."),
      h("button.link", { type: "button", onclick: () => root.querySelector(".aside").scrollIntoView() }, "Is it fair?"),
    ),
    h(
      "div.row",
      {},
      button("Add a card", add),
      button("Undo", () => step("undo"), { off: !state.can_undo }),
      button("Redo", () => step("redo"), { off: !state.can_redo }),
      button("Save", save, { class: "primary", off: !state.unsaved }),
    ),
  );
}

function open(id) {
  editing = { id, port: null, key: ++openings, redraw: show, open, close };
  show();
  root.querySelector(".tile[aria-expanded=true]")?.scrollIntoView({ block: "nearest" });
  root.querySelector(".editor")?.focus({ preventScroll: true });
}

function close() {
  const tile = root.querySelector(".tile[aria-expanded=true]") ?? root.querySelector(".tile");
  editing = { id: null };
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
