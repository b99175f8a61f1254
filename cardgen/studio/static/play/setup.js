// The form that starts a game.

import { h } from "../shared/dom.js";
import { button, choices, field, select } from "../shared/widgets.js";

const PERSON = "person";
const ORDINALS = ["First", "Second", "Third", "Fourth"];
const form = {
  variant: "pipes",
  players: 2,
  seats: [PERSON, "greedy", "greedy", "greedy"].map((player) => ({ player, name: "" })),
};

/** `back` returns to the game in progress, if there is one. */
export function setup({ variants, players }, { start, back, unfinished, redraw }) {
  const variant = variants.find(({ name }) => name === form.variant);
  const count = variant.player_counts.includes(form.players) ? form.players : variant.player_counts[0];
  const seats = form.seats.slice(0, count);
  const set = (target, key) => (value) => {
    target[key] = value;
    redraw();
  };
  function submit(event) {
    event.preventDefault();
    start({ variant: form.variant, seats });
  }
  const seatRow = (seat, index) =>
    h(
      "div.seat-row",
      {},
      field(`${ORDINALS[index]} seat${variant.seat_notes[index]}`, select(players, seat.player, set(seat, "player"))),
      seat.player === PERSON &&
        field(
          "Name",
          h("input", {
            type: "text",
            maxlength: 24,
            value: seat.name,
            placeholder: `Player ${index + 1}`,
            "aria-label": `Name of player ${index + 1}`,
            oninput: ({ target }) => set(seat, "name")(target.value),
          }),
        ),
    );
  const counts = variant.player_counts.map((name) => ({ name, label: `${name} players` }));
  return h(
    "form.panel.setup",
    { onsubmit: submit },
    h("h2", {}, "Play the deck"),
    h(
      "p.note",
      {},
      "Lay a card so that pipes meet their own colour. Close a set of your goal, and its cards are yours.",
    ),
    choices("Game", variants, form.variant, set(form, "variant")),
    counts.length > 1 && choices("How many", counts, count, set(form, "players")),
    seats.map(seatRow),
    h(
      "div.row",
      {},
      h("button.button.primary", { type: "submit", "data-focus": "" }, "Deal"),
      back && button("Back to the game", back),
      unfinished && h("span.note", {}, "Dealing ends the game in progress."),
    ),
  );
}
