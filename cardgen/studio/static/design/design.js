// The Design tab: one of its views, and beside it what the check and the simulated games say of the deck.

import { h, render } from "../shared/dom.js";
import { plural } from "../shared/widgets.js";
import { balance } from "./balance.js";
import { change, deck } from "./deck.js";
import { editor } from "./editor.js";
import { fairness } from "./fairness.js";
import { findingsPanel } from "./findings.js";
import { gallery } from "./gallery.js";
import { history } from "./history.js";
import { onSavingKey, saveBar } from "./saving.js";
import { settings } from "./settings.js";

const root = document.getElementById("design");
const VIEWS = { cards: "Cards", settings: "Settings", fair: "Is it fair?", balance: "Balance", history: "History" };
let view = "cards"; // "fair" is for narrow screens, which have no room beside the others
// A new object each time that a card is opened, so that an edit still on its way can't land on the next card.
// `port` is the first of two to be joined.
let editing = { id: null };
let openings = 0;
let lastIds = [];

export { show as deckChanged };

export function show() {
  const state = deck.state;
  if (!state?.loaded) return render(root);
  followRename(state.cards.map(({ id }) => id));
  const card = view === "cards" && [...state.cards, ...state.included].find(({ id }) => id === editing.id);
  render(
    root,
    h("div.toolbar", {}, h("div.views", { role: "group", "aria-label": "Views" }, viewButtons(state)), saveBar(state)),
    h(
      "div.workspace",
      { "data-view": view },
      h("div.bench", {}, h("div.view", { key: view }, content(state)), card && editor(state, card, editing)),
      h("div.aside", { tabindex: 0 }, findingsPanel(state, open), fairness(state, { goTo, redraw: show })),
    ),
  );
}

export function onKey(event) {
  if (event.key === "Escape" && editing.id !== null) close();
  else onSavingKey(event);
}

function viewButtons({ size, balancing }) {
  const busy = balancing.running ? "running" : balancing.proposal && "waiting";
  return Object.entries(VIEWS).map(([name, label]) =>
    h(
      "button",
      {
        type: "button",
        class: name === "balance" && busy,
        "data-view": name,
        "aria-pressed": name === view,
        onclick: () => goTo(name),
      },
      name === "cards" ? plural(size, "card") : label,
    ),
  );
}

function content(state) {
  if (view === "settings") return settings(state);
  if (view === "balance") return balance(state, { goTo, redraw: show });
  if (view === "history") return history(state);
  return gallery(state, editing.id, { open, add, redraw: show });
}

function goTo(name) {
  view = name;
  show();
}

/** An edit, an undo or another program may rename the open card, which then keeps its place in the list. */
function followRename(ids) {
  const successor = ids[lastIds.indexOf(editing.id)];
  if (successor && !ids.includes(editing.id) && !lastIds.includes(successor)) editing.id = successor;
  lastIds = ids;
}

function open(id) {
  editing = { id, port: null, key: ++openings, redraw: show, open, close };
  goTo("cards");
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
