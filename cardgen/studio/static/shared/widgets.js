// Small controls that several tabs use.

import { h } from "./dom.js";

/** A button that is `off` keeps the focus, unlike a disabled one, so a keyboard user doesn't lose their place. */
export function button(label, onclick, { off = false, shortcut, ...props } = {}) {
  const attributes = { type: "button", "aria-disabled": off || null, "aria-keyshortcuts": shortcut, ...props };
  const hint = shortcut && h("kbd", { "aria-hidden": true }, shortcut);
  return h("button.button", { ...attributes, onclick: off ? null : onclick }, label, hint);
}

export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

export function tick(label, checked, set) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => set(event.target.checked) });
  return h("label.tick", {}, box, label);
}

/** Each option is {name, label}. */
export function select(options, value, choose, props = {}) {
  const items = options.map(({ name, label }) => h("option", { key: name, value: name }, label));
  return h("select", { ...props, value, onchange: (event) => choose(event.target.value) }, items);
}

/** Radio buttons as tiles. Each option is {name, label, note}. */
export function choices(legend, options, value, choose) {
  const tile = ({ name, label, note }) =>
    h(
      "label.choice",
      { key: name },
      h("input", { type: "radio", name: legend, checked: name === value, onchange: () => choose(name) }),
      h("span", {}, h("strong", {}, label), note && h("small", {}, note)),
    );
  return h("fieldset.choices", {}, h("legend", {}, legend), h("div", {}, options.map(tile)));
}

export function working(label) {
  return h("span.working", {}, label);
}

/** A message from the server, with what it has in `backticks` set as code. */
export function prose(message) {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export function plural(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Phrases as one sentence, of which a long one is cut short. */
export function listed(phrases, most = 6) {
  const rest = phrases.length > most ? [`and ${phrases.length - most} more`] : [];
  return phrases.length > 0 && `${[...phrases.slice(0, most), ...rest].join("; ")}.`;
}

export function isTyping(event) {
  return event.target.matches("select, input:not([type=checkbox])");
}
