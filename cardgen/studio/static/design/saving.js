// Undo, redo, discard and save, which the Design and Print tabs share.

import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { announce, toast } from "../shared/notices.js";
import { dropTyped, handIn, isAnyTyped } from "../shared/typing.js";
import { button, prose } from "../shared/widgets.js";
import { change } from "./deck.js";

export function saveBar(state) {
  const unsaved = state.unsaved || state.conflicts.length > 0 || isAnyTyped();
  const files = [state.file, state.sheet].filter(Boolean).join(" and ");
  const saved = state.problems.length > 0 ? "The file has errors" : `Saved in ${files}`;
  return h(
    "div.save-bar",
    {},
    h("p.saved", { class: unsaved && "unsaved" }, unsaved ? "Unsaved changes" : saved),
    unsaved && button("Discard", discard, { class: "danger", title: "Go back to the saved deck" }),
    button("Undo", () => step("undo"), { off: !state.can_undo }),
    button("Redo", () => step("redo"), { off: !state.can_redo }),
    button("Save", save, { class: "primary", off: !unsaved }),
  );
}

export function onSavingKey(event) {
  const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : null;
  if (command === "s") save();
  else if (command === "z") step(event.shiftKey ? "redo" : "undo");
  else if (command === "y" && event.ctrlKey) step("redo");
  else return;
  event.preventDefault();
}

export async function discard() {
  dropTyped();
  if (await change("discard")) toast("Your changes are discarded. Undo brings them back.", "lasting");
}

async function step(direction) {
  if (await change(direction)) announce(direction === "undo" ? "Undone." : "Redone.");
}

async function save() {
  if (!(await handIn())) return announce("Nothing was saved.");
  const answer = await change("save");
  if (!answer) return;
  toast(answer.wrote.length > 0 ? `Saved ${answer.wrote.join(" and ")}.` : "There was nothing new to save.");
  if (answer.notes.length > 0)
    openDialog("Saved in a new file", (close) => [
      answer.notes.map((note) => h("p", {}, prose(note))),
      h("div.row.end", {}, button("OK", close, { class: "primary" })),
    ]);
}
