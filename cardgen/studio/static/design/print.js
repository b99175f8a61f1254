// The Print tab: choose paper, layout and theme, see the sheets, and download the PDFs.

import { ask, download, queue } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { announce, complain } from "../shared/notices.js";
import { button, choices, field, prose, select, working } from "../shared/widgets.js";
import { deck } from "./deck.js";

const OTHER_PAPER = "Another size…";
const root = document.getElementById("print");
const inTurn = queue();
const making = new Set(); // the PDFs on their way
let chosen = {}; // only what the user has chosen here; the rest follows the deck
let typingPaper = false;
let preview, shownVersion;

export function show() {
  if (!deck.state?.loaded || shownVersion === deck.state.deck_version) return;
  shownVersion = deck.state.deck_version;
  choose({});
}

export { show as deckChanged };

function choose(choice) {
  return inTurn(async () => {
    preview = await ask("print", { ...chosen, ...choice });
    chosen = { ...chosen, ...choice };
    announce(preview.refused ?? preview.summary);
  })
    .catch(complain)
    .finally(() => preview && draw());
}

function draw() {
  const { layouts, themes, refused } = preview;
  render(
    root,
    h(
      "div.print",
      {},
      h(
        "div.panel.settings",
        {},
        h("h2", {}, "Print the deck"),
        paperFields(),
        choices("Layout", layouts, preview.chosen.layout, (layout) => choose({ layout, first: 0 })),
        choices("Theme", themes, preview.chosen.theme, (theme) => choose({ theme })),
      ),
      refused ? h("p.banner.error", { role: "alert" }, h("span", {}, prose(refused))) : sheets(),
    ),
  );
}

function paperFields() {
  const options = [...preview.papers, OTHER_PAPER].map((name) => ({ name, label: name }));
  function pick(paper) {
    typingPaper = paper === OTHER_PAPER;
    if (typingPaper) draw();
    else choose({ paper, first: 0 });
  }
  const typed = ({ target }) => choose({ paper: target.value, first: 0 });
  return [
    field("Paper", select(options, typingPaper ? OTHER_PAPER : preview.chosen.paper, pick)),
    typingPaper &&
      field(
        "Width × height",
        h("input", { type: "text", placeholder: "12 x 18 in, or A4 landscape", onchange: typed }),
      ),
  ];
}

function sheets() {
  const { summary, warnings, pages, pdfs, earlier, later } = preview;
  const page = ({ number, picture }) =>
    h(
      "li",
      { key: number },
      h("a", { href: picture, target: "_blank" }, h("img", { src: picture, alt: `Page ${number}`, loading: "lazy" })),
    );
  return h(
    "div.sheets",
    {},
    h(
      "div.panel",
      {},
      h("h2", {}, summary),
      h(
        "p.note",
        {},
        "Download a PDF, and print it at 100%, not “fit to page”.",
        deck.state.unsaved && " It includes your unsaved changes.",
      ),
      warnings.map((warning) => h("p.banner.warning", {}, h("span", {}, prose(warning)))),
      h("div.row", {}, pdfs.map(pdfButton)),
    ),
    h("ol.pages", { "aria-label": "Pages" }, pages.map(page)),
    (earlier !== null || later !== null) &&
      h(
        "div.row",
        {},
        button("Earlier pages", () => choose({ first: earlier }), { off: earlier === null }),
        button("Later pages", () => choose({ first: later }), { off: later === null }),
      ),
  );
}

function pdfButton({ name, label }, index) {
  async function get() {
    making.add(name);
    draw();
    await inTurn(() => {}); // a choice that was just made comes first
    await download("print/pdf", { ...chosen, name }).catch(complain);
    making.delete(name);
    draw();
  }
  const busy = making.has(name);
  return button(busy ? working(label) : `↓ ${label}`, get, {
    key: name,
    class: index === 0 && "primary",
    off: busy,
    "aria-label": `Download: ${label}`,
  });
}
