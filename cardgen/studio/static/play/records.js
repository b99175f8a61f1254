// The Records tab: step through any recorded game.

import { ask, download, queue } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { announce, complain } from "../shared/notices.js";
import { button, field, isTyping, prose } from "../shared/widgets.js";
import { ARROWS, board, steer } from "./board.js";
import { seats, story } from "./seats.js";
import { Viewport } from "./viewport.js";

const root = document.getElementById("records");
const viewport = new Viewport();
const inTurn = queue();
let state;

export const show = () => load("records", () => ({}));

/** `body` is called when its turn comes, so that quick steps add up. */
function load(path, body) {
  return inTurn(async () => {
    state = await ask(path, body());
    draw();
    if (!state.game) return;
    viewport.setBounds(state.game.table.bounds);
    announce(`${state.game.log.at(-1) ?? ""} ${state.game.headline}`);
  }).catch(complain);
}

const goTo = (step) => load("records/step", () => ({ step: Math.max(0, Math.min(state.last_step, step())) }));
const stepBy = (steps) => goTo(() => state.step + steps);

function draw() {
  if (!state.games) {
    return render(
      root,
      h(
        "div.panel.setup",
        {},
        h("h2", {}, "Step through a recorded game"),
        h(
          "p.note",
          {},
          prose(
            "Open a record that you saved here, or one from `cardgen simulate --records`. It may be of any deck.",
          ),
        ),
        opener("Open a record", "primary"),
      ),
    );
  }
  const { game } = state;
  render(
    root,
    h(
      "div.game",
      {},
      game && seats(game),
      game &&
        board(viewport, game.table, {
          listener: { name: "records" },
          label: "The table. Shift and the arrows pan it.",
        }),
      h(
        "div.dock",
        {},
        h(
          "div.prompt",
          {},
          h("h2", {}, game?.headline ?? "This game can’t be shown."),
          state.fault
            ? h("p.refused", { role: "alert" }, state.fault)
            : h("p", {}, game.log.at(-1) ?? "The cards are dealt."),
        ),
        game && stepper(),
        h(
          "ul.hand",
          { "aria-label": "The hand of the player to move" },
          game?.hand.map(({ picture, description }) =>
            h("li", {}, h("span.card", {}, h("img", { src: picture, alt: description }))),
          ),
        ),
      ),
      h(
        "div.row.tools",
        {},
        state.games > 1 &&
          field(
            `Game, of ${state.games.toLocaleString("en")}`,
            h("input", {
              type: "number",
              min: 1,
              max: state.games,
              value: state.number,
              onchange: ({ target }) => load("records/game", () => ({ game: target.valueAsNumber })),
            }),
          ),
        button("Save as rule case", () => download("records/case").catch(complain), { off: !state.has_case }),
        opener("Open another"),
      ),
      game && story(game),
    ),
  );
}

function stepper() {
  return h(
    "div.row.moves.stepper",
    {},
    button("Back", () => stepBy(-1), { off: state.step === 0, shortcut: "←" }),
    h("input", {
      type: "range",
      max: state.last_step,
      value: state.step,
      "aria-label": "Step",
      onchange: ({ target: { valueAsNumber } }) => goTo(() => valueAsNumber),
    }),
    h("span.note", {}, `${state.step} / ${state.last_step}`),
    button("Next", () => stepBy(1), { class: "primary", off: state.step === state.last_step, shortcut: "→" }),
  );
}

function opener(label, kind) {
  async function open({ target }) {
    const [file] = target.files;
    // One byte too many is enough for the server to refuse, and spares sending the rest.
    if (file) await load("records/open", () => file.slice(0, state.largest_file + 1));
    target.value = "";
    if (state.game) viewport.fit();
  }
  return h("label.button", { class: kind }, label, h("input.unseen", { type: "file", onchange: open }));
}

export function onKey(event) {
  if (
    !state?.game ||
    (isTyping(event) && event.target.type !== "file") ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  const across = !event.shiftKey && ARROWS[event.key]?.[0];
  if (across) stepBy(across);
  else if (!steer(viewport, event.key)) return;
  event.preventDefault();
}
