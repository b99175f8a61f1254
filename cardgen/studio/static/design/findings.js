// What `cardgen check` says of the deck.

import { h } from "../shared/dom.js";
import { prose, working } from "../shared/widgets.js";

const MOST_LINKS = 12,
  MOST_FINDINGS = 100;

export function findingsPanel({ check, warnings }, open) {
  const settled = !check.pending && !check.failed;
  const ofFile = ({ place, message }) =>
    finding({ severity: "warning", title: place || "the file", message, cards: [] });
  return h(
    "section.panel",
    { "aria-labelledby": "findings-title", "aria-busy": check.pending },
    h("header", {}, h("h2", { id: "findings-title" }, "Does the deck work?"), check.pending && working("Checking")),
    check.failed && h("p.note", {}, prose(check.failed)),
    settled && verdict(check.findings),
    h(
      "ul.findings",
      {},
      warnings.map(ofFile),
      check.findings.slice(0, MOST_FINDINGS).map((item) => finding(item, open)),
    ),
    check.findings.length > MOST_FINDINGS && h("p.note", {}, "There are more, which show once these are mended."),
  );
}

function verdict(findings) {
  if (findings.some(({ severity }) => severity === "error")) return h("p.refusal", {}, "No. Mend the errors first.");
  const remark = findings.length > 0 ? "A warning doesn’t stop you printing it." : "The check found nothing wrong.";
  return h("p.all-clear", {}, `Yes. ${remark}`);
}

/** With `open`, its cards are links to the editor. */
export function finding({ severity, title, message, cards }, open) {
  const link = (id) => h("button.link", { type: "button", onclick: () => open(id) }, id);
  return h(
    "li.finding",
    {},
    h(
      "details",
      { open: severity === "error" && "" },
      h("summary", {}, h("span.badge", { class: severity }, severity), " ", title),
      h("p", {}, prose(message)),
      open && h("p.links", {}, cards.slice(0, MOST_LINKS).map(link)),
    ),
  );
}
