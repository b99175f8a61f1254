// What is on paper, what has changed since, and single cards to print again.

import { confirmed, openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { button, plural, prose, working } from "../shared/widgets.js";
import { deck } from "./deck.js";
import { downloadButton, fetchFile, isMaking, notesOn } from "./downloads.js";
import { cardList, faces } from "./gallery.js";

/** `notePrinted(whole)` notes that all the cards are on paper, or only those that had changed. */
export function reprint({ failed, printed, to_print, to_take_out, notes, file }, notePrinted, redraw) {
  if (failed) return h("p.banner.error", {}, h("span", {}, prose(failed)));
  async function printedAnew() {
    const explanation = h(
      "p",
      {},
      "From then on, changes are counted from the deck as it is now, in its present look.",
    );
    if (await confirmed("Have you printed every card again?", explanation, "Yes, every card")) notePrinted(true);
  }
  async function pick() {
    const cards = await pickCards();
    if (cards) fetchFile(file, { cards }, redraw);
  }
  const differs = to_print.length + to_take_out.length > 0;
  const status = !printed
    ? "Say when the cards are on paper. After a change, you then need print only the difference."
    : differs
      ? "The deck has changed since you printed it."
      : `What you have printed is up to date: ${plural(printed, "card")}.`;
  return h(
    "section.panel.reprint",
    { key: "reprint" },
    h("h2", {}, "Print only what you need"),
    h("p", {}, status),
    notes.map((note) => h("p.caution", {}, prose(note))),
    pile("Print", to_print, redraw),
    pile("Take out of the box", to_take_out, redraw),
    h(
      "div.row",
      {},
      to_print.length > 0 &&
        downloadButton({ name: file, label: "Only what changed" }, redraw, {}, { class: "primary" }),
      (!printed || differs) && button("I have printed this", () => notePrinted(!printed)),
      button(isMaking(file) && !differs ? working("Pick cards…") : "Pick cards…", pick),
      printed && (differs || notes.length > 0) && button("I printed every card again", printedAnew),
    ),
    notesOn(file),
  );
}

function pile(title, cards, redraw) {
  const size = cards.reduce((sum, { count }) => sum + count, 0);
  const tile = (card) => h("div.tile", {}, faces({ ...card, pictures: [card.picture] }));
  return size > 0 && [h("h3", {}, `${title}: ${plural(size, "card")}`), cardList(title, cards, tile, redraw)];
}

/** Resolves to [{id, count}], or to nothing. */
function pickCards() {
  const designsOf = (cards) =>
    cards.flatMap(({ designs, pictures, count }) =>
      designs.map((id, index) => ({ id, pictures: [pictures[index]], copies: count })),
    );
  const [own, included] = [deck.state.cards, deck.state.included].map(designsOf);
  const counts = new Map();
  return openDialog("Pick cards to print", (close, redraw) => {
    function set(id, count) {
      counts.set(id, count);
      redraw();
    }
    function tile(card) {
      const count = counts.get(card.id) ?? 0;
      const more = { type: "button", "aria-label": `One more of ${card.id}`, onclick: () => set(card.id, count + 1) };
      const fewer = button("−", () => set(card.id, count - 1), { "aria-label": `One fewer of ${card.id}` });
      const picked = count > 0 && h("div.picked", {}, h("strong", {}, `×${count}`), fewer);
      return [h("button.tile", { ...more, class: count > 0 && "chosen" }, faces(card)), picked];
    }
    function pickOwn() {
      for (const { id, copies } of own) counts.set(id, copies);
      redraw();
    }
    const cards = [...counts].filter(([, count]) => count > 0).map(([id, count]) => ({ id, count }));
    const size = cards.reduce((sum, { count }) => sum + count, 0);
    return [
      h("p.note", {}, "Each click on a card adds one copy of it."),
      h("div.picker", {}, cardList("Cards to pick", [...own, ...included], tile, redraw)),
      h(
        "div.row.end",
        {},
        included.length > 0 && button("Pick the whole expansion", pickOwn),
        button("Cancel", () => close()),
        button(`Download ${plural(size, "card")}`, () => close(cards), { class: "primary", off: size === 0 }),
      ),
    ];
  });
}
