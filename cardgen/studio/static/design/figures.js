// Simulated figures in two columns, each with its aim and its 95% interval.

import { h } from "../shared/dom.js";

/** Each row has a figure for `now`, and one for `before` if that has a heading. */
export function figureTable(rows, before, now) {
  const heading = (label) => label && h("th", { scope: "col" }, label);
  return h(
    "table.figure-table",
    {},
    h("thead", {}, h("tr", {}, ["Figure", before, now].map(heading))),
    h(
      "tbody",
      {},
      rows.map((figure) => row(figure, before)),
    ),
  );
}

function row({ label, aim, now, before, moved }, comparing) {
  const up = moved && now.value > before.value;
  const arrow = moved && h("span.moved", { role: "img", "aria-label": up ? "up" : "down" }, up ? "▲" : "▼");
  const target = aim !== "none" && h("small", {}, `aim: ${aim}`, now?.off_target && h("b", {}, " · missed"));
  return h(
    "tr",
    { key: label },
    h("th", { scope: "row" }, label, target),
    comparing && cell(before, "before"),
    cell(now, now?.off_target ? "now off" : "now", arrow),
  );
}

function cell(estimate, kind, arrow) {
  return h("td", { class: kind }, estimate ? [arrow, estimate.shown, h("small", {}, estimate.span)] : "–");
}
