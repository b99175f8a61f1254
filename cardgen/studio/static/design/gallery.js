// Every card of the deck, with the findings that concern it.

import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";

const AT_ONCE = 120; // a deck may have thousands of designs, and drawing them all would slow every edit
let shown = AT_ONCE;

export function gallery(state, selected, { open, redraw }) {
  const cards = state.cards.filter(({ id }, index) => index < shown || id === selected);
  const item = (card) => h("li", { key: card.id }, tile(state, card, card.id === selected, open));
  const left = state.cards.length - cards.length;
  function more() {
    shown += AT_ONCE;
    redraw();
  }
  return h(
    "ul.gallery",
    { "aria-label": "Cards" },
    cards.map(item),
    left > 0 && h("li", {}, button(`Show more (${left.toLocaleString("en")} left)`, more)),
  );
}

function tile(state, card, selected, open) {
  const findings = card.findings.map((index) => state.check.findings[index]);
  const badges = new Map(findings.map((finding) => [finding.title, finding]));
  return h(
    "button.tile",
    { type: "button", "aria-expanded": selected, onclick: () => open(card.id) },
    h(
      "span.faces",
      {},
      card.pictures.map((src) => h("img", { loading: "lazy", src, alt: "" })),
    ),
    h(
      "span.caption",
      {},
      h("strong", {}, card.id),
      h("small", {}, card.count > 1 && ` ×${card.count}`, card.twin && " + twin"),
    ),
    h(
      "span.badges",
      {},
      card.edited && h("span.badge.edited", {}, "edited"),
      [...badges.values()].map(({ severity, title, message }) =>
        h("span.badge", { class: severity, title: message }, title),
      ),
    ),
  );
}
