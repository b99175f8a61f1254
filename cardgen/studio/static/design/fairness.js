// The simulated figures of the deck as it is, beside those of the deck as it was.

import { h } from "../shared/dom.js";
import { prose, working } from "../shared/widgets.js";

const percent = (share) => (100 * share).toFixed(1);

export function fairness({ pending, failed, rows, before, games, bot }) {
  const slow = pending && rows.length === 0;
  return h(
    "section.panel.fairness",
    { "aria-labelledby": "fairness-title", "aria-busy": pending },
    h("header", {}, h("h2", { id: "fairness-title" }, "Is it fair?"), pending && working("Simulating")),
    failed && h("p.note", {}, prose(failed)),
    slow && h("p.note", {}, "The very first time, this can take half a minute. You can go on meanwhile."),
    rows.length > 0 && [
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, heading("Figure"), before && heading(before), heading("Now"))),
        h(
          "tbody",
          {},
          rows.map((figure) => row(figure, before)),
        ),
      ),
      h(
        "p.note",
        {},
        `From ${games.toLocaleString("en")} simulated games of each kind between ${bot} bots, with 95% intervals. `,
        before && "An arrow marks a change too large to be luck.",
      ),
    ],
  );
}

const heading = (label) => h("th", { scope: "col" }, label);

function row({ label, aim, now, before, moved }, comparing) {
  const arrow =
    moved &&
    h(
      "span.moved",
      { role: "img", "aria-label": now.value > before.value ? "up" : "down" },
      now.value > before.value ? "▲" : "▼",
    );
  return h(
    "tr",
    { key: label },
    h("th", { scope: "row" }, label, h("small", {}, `aim: ${aim}`, now?.off_target && h("b", {}, " · missed"))),
    comparing && cell(before, "before"),
    cell(now, now?.off_target ? "now off" : "now", arrow),
  );
}

function cell(estimate, kind, arrow) {
  if (!estimate) return h("td", { class: kind }, "…");
  const { value, low, high } = estimate;
  return h(
    "td",
    { class: kind },
    arrow,
    `${percent(value)}%`,
    h("small", {}, `${percent(low)}–${percent(high)}`),
  );
}
