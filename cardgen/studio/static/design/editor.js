// One card, edited by clicking. The server works out what each click does to it.

import { h } from "../shared/dom.js";
import { announce } from "../shared/notices.js";
import { button, field } from "../shared/widgets.js";
import { change } from "./deck.js";
import { finding } from "./findings.js";

export function editor(state, card, editing) {
  // The id is read when the edit's turn comes, since an earlier edit may have renamed the card.
  async function edit(kind, details = {}) {
    const answer = await change("edit", () => ({ kind, card: editing.id, ...details }));
    if (answer) {
      editing.id = answer.opened;
      announce(answer.said);
    }
    editing.redraw();
    return answer;
  }
  async function remove() {
    if (await edit("remove")) editing.close();
  }
  async function copy() {
    const answer = await change("add", () => ({ like: editing.id }));
    if (answer) editing.open(answer.opened);
  }
  const instructions = editing.port
    ? `Now pick a port to join to ${editing.port}. One that is joined to it already is cut off instead.`
    : "Pick two ports to join them. Pick a wedge of the floor, on the card itself, to flip its colour.";
  return h(
    "section.panel.editor",
    { key: editing.key, tabindex: -1, "aria-labelledby": "editor-title" },
    h(
      "header",
      {},
      h("h2", { id: "editor-title" }, card.id, card.line && h("small", {}, ` line ${card.line}`)),
      button("Copy", copy),
      button("Remove", remove, { class: "danger" }),
      button("Done", editing.close),
    ),
    h("div", {}, stage(state.ports, card, editing, edit), h("p.note.instructions", {}, instructions)),
    h(
      "div.details",
      {},
      h(
        "fieldset.pipes",
        {},
        h("legend", {}, "Pipes: pick one to flip its colour"),
        h(
          "ul",
          {},
          card.pipes.map((pipe) => pipeChip(pipe, edit)),
        ),
      ),
      details(card, edit),
      h(
        "ul.findings",
        {},
        card.findings.map((index) => finding(state.check.findings[index])),
      ),
    ),
  );
}

function stage(ports, card, editing, edit) {
  function pickPort(name) {
    const first = editing.port;
    editing.port = first ? null : name;
    if (first && first !== name) edit("join", { port: first, other: name });
    editing.redraw();
  }
  const percent = (fraction) => `${100 * fraction}%`;
  const wedge = ({ name, outline }, index) =>
    h("button.wedge", {
      type: "button",
      "aria-label": `Flip the ${card.floors[index]} floor at ${name}`,
      style: { clipPath: `polygon(${outline.map((point) => point.map(percent).join(" "))})` },
      onclick: () => edit("flip-wedge", { port: name }),
    });
  const port = ({ name, x, y, outward }, index) =>
    h(
      "button.port",
      {
        type: "button",
        class: card.port_colours[index],
        "aria-label": `Port ${name}`,
        "aria-pressed": editing.port === name,
        style: {
          left: percent(x),
          top: percent(y),
          translate: outward.map((step) => percent(step / 2 - 0.5)).join(" "),
        },
        onclick: () => pickPort(name),
      },
      name,
    );
  return h(
    "div.stage",
    {},
    h("img", { src: card.pictures[0], alt: card.description }),
    ports.map(port),
    ports.map(wedge),
  );
}

function pipeChip({ name, colour, ports }, edit) {
  const act = (kind, label, ...content) =>
    h(
      "button",
      { type: "button", "aria-label": label, title: label, onclick: () => edit(kind, { port: ports[0] }) },
      content,
    );
  return h(
    "li",
    { key: ports[0] },
    act("flip-pipe", `Flip the ${colour} pipe ${name}`, h("span.dot", { class: colour }), name),
    ports.length > 1 && act("split", `Split the pipe ${name} into caps`, "split"),
  );
}

function details(card, edit) {
  // A refused value must not stay in its box as if it had been taken.
  const typed =
    (kind, read) =>
    async ({ target }) => {
      if (!(await edit(kind, { [kind]: read(target) }))) target.value = card[kind];
    };
  const toggleTwin = ({ target }) => edit("twin", { twin: target.checked });
  return [
    field(
      "Name",
      h("input", { type: "text", value: card.id, spellcheck: "false", onchange: typed("id", (box) => box.value) }),
    ),
    field(
      "Copies",
      h("input", { type: "number", min: 1, value: card.count, onchange: typed("count", (box) => box.valueAsNumber) }),
    ),
    h(
      "label.tick",
      {},
      h("input", { type: "checkbox", checked: card.twin, onchange: toggleTwin }),
      "Add a twin with the colours swapped",
    ),
  ];
}
