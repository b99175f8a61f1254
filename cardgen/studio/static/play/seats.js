// Who plays, for what and with what score, and what has happened so far.

import { h } from "../shared/dom.js";
import { plural } from "../shared/widgets.js";

export function seats(game) {
  return h("ol.seats", { "aria-label": "Players" }, game.seats.map(seat));
}

function seat({ name, goal, team, score, taking, active, winner }) {
  return h(
    "li.seat",
    { class: winner && "winner", "aria-current": active || null },
    goal ? h("img.swatch", { src: goal.picture, alt: "" }) : h("span.swatch"),
    h(
      "span.who",
      {},
      h("strong", {}, name, winner && h("span.badge.edited", {}, "wins")),
      h("small", {}, goal?.label ?? "no goal yet", team && ` · ${team}`),
    ),
    h("span.score", {}, h("span.unseen", {}, "score "), score, taking > 0 && h("em", {}, ` +${taking}`)),
  );
}

export function story(game) {
  return h(
    "section.story",
    { "aria-label": "What has happened", tabindex: 0 },
    h("p.note", {}, `${game.title} · ${plural(game.pile, "card")} in the pile`),
    game.deck_changed && h("p.note", {}, "The deck has changed. This game goes on with the cards that were dealt."),
    h(
      "ol",
      {},
      game.log.toReversed().map((line) => h("li", {}, line)),
    ),
  );
}
