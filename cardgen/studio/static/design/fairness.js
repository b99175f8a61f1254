// Is the deck fair, and is it deep? The report's sentences, with the figures folded away beneath them.

import { h } from "../shared/dom.js";
import { complain, toast } from "../shared/notices.js";
import { button, prose, working } from "../shared/widgets.js";
import { aimForDepth } from "./balance.js";
import { change } from "./deck.js";
import { downloadButton } from "./downloads.js";
import { figureTable } from "./figures.js";
import { setPoints } from "./settings.js";

export function fairness(state, page) {
  const { report, ...quick } = state.fairness;
  const failed = quick.failed ?? report.failed;
  const summary = !failed && report.summary;
  const pending = report.pending && !failed;
  const slow = report.scope === "full" ? "a few minutes" : quick.rows.length > 0 ? "some seconds" : "up to a minute";
  return h(
    "section.panel.fairness",
    { "aria-labelledby": "fairness-title", "aria-busy": pending },
    h("header", {}, h("h2", { id: "fairness-title" }, "Is it a good game?"), pending && working("Simulating")),
    failed && h("p.note", {}, prose(failed)),
    pending && h("p.note", {}, `Bots are playing it, which takes ${slow}. `, summary && "Below is the last answer."),
    summary && h("div.answers", {}, summary.answers.map(answer), steps(summary, pending, page)),
    (quick.rows.length > 0 || summary) &&
      h(
        "details.figures",
        {},
        h("summary", {}, "The figures"),
        summary && h("div.answers", {}, reportFigures(summary)),
        // The report has the same figures from more games, so these are needed only to compare, or until it comes.
        quick.rows.length > 0 && (quick.before || !summary) && quickFigures(quick),
        summary &&
          downloadButton({ name: "report.html", label: "The whole report" }, page.redraw, { scope: report.scope }),
      ),
  );
}

function answer({ question, answer, standing, text }) {
  const sentences = text.map((sentence) => h("p", {}, sentence));
  return h("div", {}, h("h3", {}, `${question} `, h("span", { class: standing }, answer)), sentences);
}

function steps({ steps, head_starts }, stale, { goTo }) {
  async function giveHeadStart() {
    await setPoints("rules.head_start", Object.fromEntries(head_starts.map(({ table, points }) => [table, points])));
    toast("The head start is among the house rules. Save to keep it.", "lasting");
  }
  function toBalancer() {
    aimForDepth();
    goTo("balance");
  }
  const actions = {
    head_start: button("Use this head start", () => giveHeadStart().catch(complain), { off: stale }),
    balance: button("Balance the deck", toBalancer),
    full: button("Play more games", () => change("look-closer"), { off: stale }),
    print: h("a.button", { href: "#/print" }, "Print it"),
  };
  const step = ({ key, text }) =>
    h(
      "li",
      {},
      h("p", {}, prose(text)),
      key === "head_start" && head_starts.map(({ words }) => h("small", {}, `${words}.`)),
      actions[key],
    );
  return h("div", {}, h("h3", {}, "What next?"), h("ul.steps", {}, steps.map(step)));
}

function reportFigures({ rows, notes }) {
  return [figureTable(rows, "Beginners", "Experts"), notes.map((note) => h("p.note", {}, prose(note)))];
}

function quickFigures({ rows, before, games, bot }) {
  return [
    h("h3", {}, before ? "What your changes did" : "A quick look at the beginners’ games"),
    figureTable(rows, before, "Now"),
    h(
      "p.note",
      {},
      `From ${games.toLocaleString("en")} simulated games of each kind between ${bot} bots, with 95% intervals. `,
      before && "An arrow marks a change too large to be luck.",
    ),
  ];
}
