// What must be seen on every tab: a lost server, a broken file, and edits that collided with the file's.

import { h } from "../shared/dom.js";
import { button, prose } from "../shared/widgets.js";
import { change, deck } from "./deck.js";

export function banners() {
  if (deck.offline) return h("p.banner.error", { role: "alert" }, h("span", {}, prose(deck.offline)));
  return [
    deck.state.problems.length > 0 && broken(deck.state),
    deck.state.set_aside.length > 0 && collision(deck.state),
  ];
}

function broken({ file, problems, loaded }) {
  const advice = loaded
    ? "Until it is fixed, this is the last deck that worked."
    : "Fix it and save, and the cards appear.";
  return h(
    "div.banner.error",
    { role: "alert", tabindex: 0 },
    h("p", {}, h("strong", {}, `${file} can’t be read. `), advice),
    h(
      "ul",
      {},
      problems.map(({ place, message }) => h("li", {}, place && h("span.place", {}, place), " ", prose(message))),
    ),
  );
}

function collision({ file, set_aside }) {
  const names = set_aside.map((id) => `“${id}”`).join(", ");
  return h(
    "div.banner.warning",
    { role: "alert" },
    h(
      "p",
      {},
      h("strong", {}, `${file} was changed while you were editing ${names}. `),
      "You now see the file’s version.",
    ),
    h(
      "div.row",
      {},
      button("Use my version", () => change("settle", { mine: true })),
      button("Keep the file’s", () => change("settle", { mine: false })),
    ),
  );
}
