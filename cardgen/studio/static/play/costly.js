// The turns of a game that cost the most, each beside a better play.

import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { closeSheet, openSheet } from "./sheet.js";

/** `coming` is the server's answer. `goTo(event)` is offered for each turn, as `label`. */
export function openCostlyTurns(coming, label, goTo) {
  const play = (name, { picture, text }) =>
    h("figure", {}, h("figcaption", {}, h("strong", {}, name), " ", text), h("img", { src: picture, alt: "" }));
  const turn = ({ title, event, played, better }) => {
    const go = () => {
      closeSheet();
      goTo(event);
    };
    return h(
      "li",
      {},
      h("header", {}, h("h3", {}, title), button(label, go)),
      play("Played.", played),
      play("Better.", better),
    );
  };
  openSheet("The costliest turns", coming, ({ summary, turns }) => [
    h("p", {}, summary, turns.length > 0 && " A star marks the card that is laid, and a round stone is a column."),
    h("ol.costly", {}, turns.map(turn)),
  ]);
}
