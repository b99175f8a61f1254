// One modal dialog at a time. The browser keeps the focus inside it, and closes it on Esc.

import { h, render } from "./dom.js";
import { button } from "./widgets.js";

const dialog = document.getElementById("dialog");

/** `content(close, redraw)` gives what stands under the title. Resolves to what `close` is given, or to nothing. */
export function openDialog(title, content) {
  return new Promise((resolve) => {
    function close(answer) {
      resolve(answer);
      dialog.close();
    }
    const heading = h("h2", { id: "dialog-title" }, title);
    const redraw = () => render(dialog, h("div.panel", {}, heading, content(close, redraw)));
    dialog.onclose = () => dialog.open || resolve();
    dialog.onkeydown = (event) => event.stopPropagation(); // the tab behind it has shortcuts of its own
    render(dialog);
    redraw();
    dialog.showModal();
  });
}

/** True if the user presses the button with these words. */
export async function confirmed(title, explanation, yes) {
  const content = (close) => [
    explanation,
    h(
      "div.row.end",
      {},
      button("Cancel", () => close(false), { autofocus: "" }),
      button(yes, () => close(true), { class: "primary" }),
    ),
  ];
  return Boolean(await openDialog(title, content));
}
