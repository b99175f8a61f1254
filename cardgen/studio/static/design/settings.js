// The deck's name, look and house rules. The server describes each setting, and this draws a field of its kind.

import { h } from "../shared/dom.js";
import { toast } from "../shared/notices.js";
import { refusalOf, textBox } from "../shared/typing.js";
import { button, field, prose, select, tick } from "../shared/widgets.js";
import { attempt, change, deck } from "./deck.js";

export function settings(state) {
  const panel = (title, belongs) =>
    h(
      "section.panel.form",
      {},
      h("h2", {}, title),
      state.settings.filter(({ key }) => belongs(key)).map((setting) => settingField(setting)),
    );
  return h(
    "div.settings",
    {},
    panel("Name and look", (key) => !/^(rules|print)\./.test(key)),
    panel("House rules", (key) => key.startsWith("rules.")),
  );
}

/** `idle` says why the setting does nothing at present. */
export function settingField(setting, idle) {
  const { key, help } = setting;
  const control = (CONTROLS[setting.kind] ?? text)(setting, (value) => change("set", { key, value }));
  const note = idle ?? help;
  return h("div.setting", { key, class: idle && "idle" }, control, refusalOf(key), note && h("small", {}, prose(note)));
}

export function settingOf(key) {
  return deck.state.settings.find((setting) => setting.key === key);
}

/** Gives the seats of some tables other points: {table: [points]}, or a function of the present ones that gives it. */
export function setPoints(key, changed) {
  return attempt("set", () => {
    const present = settingOf(key).value || {};
    const tables = Object.entries({ ...present, ...(typeof changed === "function" ? changed(present) : changed) });
    return { key, value: tables.map(([table, seats]) => ({ table, seats: seats.map((points) => ({ points })) })) };
  });
}

const CONTROLS = {
  flag: ({ label, value }, set) => tick(label, value, set),
  word: ({ label, choices, value }, set) => field(label, select(choices, value, set)),
  points,
  picture,
};

function text({ key, kind, label, value, unset }) {
  const props = { placeholder: unset, inputmode: kind === "whole" ? "numeric" : null };
  const box = textBox(key, value, (typed) => attempt("set", { key, value: typed }), props);
  return field(kind === "length" ? `${label} (mm)` : label, box);
}

function points({ key, label, tables, value }) {
  const seatsOf = (all, { name, seats }) => all[name] ?? Array(seats).fill(0);
  const keyOf = (table, seat) => `${key} ${table.name} ${seat}`;
  function box(table, points, seat) {
    const submit = (typed) => setPoints(key, (all) => ({ [table.name]: seatsOf(all, table).with(seat, typed || 0) }));
    const props = { inputmode: "decimal", "aria-label": `${label}: ${table.label}, seat ${seat + 1}` };
    return h("td", {}, textBox(keyOf(table, seat), points, submit, props));
  }
  const row = (table) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, table.label),
      seatsOf(value, table).map((points, seat) => box(table, points, seat)),
    );
  const seats = [...Array(Math.max(...tables.map((table) => table.seats))).keys()];
  const headings = seats.map((seat) => h("th", { scope: "col" }, `Seat ${seat + 1}`));
  return [
    h("table.points", {}, h("tr", {}, h("th", { scope: "col" }, label), headings), tables.map(row)),
    refusalOf(...tables.flatMap((table) => seats.map((seat) => keyOf(table, seat)))),
  ];
}

function picture({ key, label, value }, set) {
  async function upload({ target }) {
    const [file] = target.files;
    if (!file) return;
    target.disabled = true;
    const answer = await change("back", file);
    target.disabled = false;
    target.value = "";
    if (answer) toast(`The picture is beside the deck, as ${answer.stored}. Save to keep it as the back.`, "lasting");
  }
  const chooser = h("input.unseen", { type: "file", accept: "image/*", onchange: upload });
  const warnings = deck.state.warnings.filter(({ setting }) => setting === key);
  return [
    h("div.field", {}, h("span", {}, label), h("img.back", { src: deck.state.back, alt: "The back of the cards" })),
    warnings.map(({ message }) => h("small.caution", {}, message)),
    h(
      "div.row",
      {},
      h("label.button.upload", {}, "Upload a back", chooser),
      value && button(`Don’t use ${value}`, () => set("")),
    ),
  ];
}
