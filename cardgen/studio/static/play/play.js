// The Play tab. The game lives on the server, so a reload keeps it; this holds only the choice being made.

import { ask, download, Refusal } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { announce, complain, toast } from "../shared/notices.js";
import { button, isTyping } from "../shared/widgets.js";
import { ARROWS, board, steer } from "./board.js";
import { dock } from "./dock.js";
import { Laying } from "./laying.js";
import { seats, story } from "./seats.js";
import { setup } from "./setup.js";
import { Viewport } from "./viewport.js";

const BOT_PAUSE_MS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 600; // time to see each card come down
const SLOW_MS = 3000;
const OUT_OF_DATE = 409;
const TABLE_LABEL = "The table. Arrows move the card, R turns it, N finds a place, Enter lays it.";
const root = document.getElementById("play");
const viewport = new Viewport();
let options, game, turn, botTimer;
let settingUp = false;

export async function show() {
  const answer = await ask("play").catch(complain);
  if (answer) accept(answer);
}

function accept(answer) {
  const moved = answer.game?.version !== game?.version;
  ({ options, game } = answer);
  if (moved) turn = { chosen: new Set(), laying: null };
  draw();
  if (!game || settingUp) return;
  viewport.setBounds(game.table.bounds);
  if (moved) {
    if (game.table.newest) viewport.reveal(game.table.newest.centre);
    announce(`${game.log.at(-1) ?? ""} ${game.headline}`);
    focusNextControl();
  }
  clearTimeout(botTimer);
  if (game.awaits === "bot") botTimer = setTimeout(moveBot, BOT_PAUSE_MS);
}

/** Not if the user has gone to another part of the page. */
function focusNextControl() {
  const lost = document.activeElement === document.body || document.activeElement.closest("#play .dock, #play .frame");
  if (lost) root.querySelector("[data-focus]")?.focus({ preventScroll: true });
}

function draw() {
  if (!game || settingUp) {
    const back = game && (() => showSetup(false));
    return render(root, setup(options, { start, back, unfinished: game && game.awaits !== "over", redraw: draw }));
  }
  render(
    root,
    h(
      "div.game",
      {},
      seats(game),
      board(viewport, game.table, { listener, overlay: turn.laying?.overlay(), label: TABLE_LABEL }),
      dock(game, turn, {
        act,
        pick,
        rotate,
        nextPlace,
        lay,
        moveBot,
        saveRecord,
        review,
        newGame: () => showSetup(true),
      }),
      h(
        "div.row.tools",
        {},
        button("Undo", () => act("undo"), { off: !game.can_undo, shortcut: "U" }),
        button("Hint", hint, { off: !game.can_hint, shortcut: "H" }),
        button("Save as rule case", saveCase, { off: !game.has_case && !turn.laying?.place }),
        game.awaits !== "over" && button("Save game", saveSoFar),
        button("New game", () => showSetup(true)),
      ),
      story(game),
    ),
  );
}

/** Ask about the game as it is shown. Gives nothing if that was refused, or if the game has moved on since. */
async function question(path, body = {}) {
  const { version } = game;
  try {
    const answer = await ask(`play/${path}`, { version, ...body });
    return version === game?.version ? answer : null;
  } catch (error) {
    if (error.status === OUT_OF_DATE) await show();
    else if (path === "bot" && error instanceof Refusal) turn.stuck = error.message;
    else complain(error);
    return null;
  }
}

async function act(path, body) {
  const answer = await question(path, body);
  if (answer) accept(answer);
}

async function thinking(task) {
  const mine = Object.assign(turn, { thinking: "Thinking", stuck: null });
  const explain = setTimeout(() => {
    mine.thinking = "Thinking. The very first time, this can take half a minute.";
    draw();
  }, SLOW_MS);
  draw();
  await task();
  clearTimeout(explain);
  mine.thinking = null;
  draw();
}

function moveBot() {
  if (!root.hidden && !settingUp && !turn.thinking) thinking(() => act("bot"));
}

async function start(choices) {
  const answer = await ask("play/new", choices).catch(complain);
  if (!answer) return;
  settingUp = false;
  accept(answer);
  viewport.fit();
  root.scrollIntoView();
}

function showSetup(shown) {
  settingUp = shown;
  accept({ options, game });
  focusNextControl();
}

function pick(slot, byKeyboard) {
  if (game.awaits === "discard") {
    if (!turn.chosen.delete(slot)) turn.chosen.add(slot);
    announce(`${turn.chosen.size} of ${game.discards} chosen.`);
  } else if (turn.laying?.slot === slot && !byKeyboard) rotate(1);
  else hold(slot);
  draw();
  if (byKeyboard && turn.laying) root.querySelector(".frame").focus();
}

function hold(slot) {
  Object.assign(turn, { laying: new Laying(game, slot, question, draw), hint: null });
  turn.laying.ready.then(followCard);
}

function rotate(steps) {
  turn.laying.turn(steps);
}

function nextPlace(steps) {
  turn.laying.next(steps);
  followCard();
}

function followCard() {
  if (turn.laying?.place && !turn.laying.hovering) viewport.reveal(turn.laying.place.centre);
}

async function lay() {
  const { laying } = turn;
  await laying.ready;
  const { place, verdict } = laying;
  if (place && (verdict ?? (await question("try", place)))?.legal) act("lay", place);
}

function hint() {
  if (turn.thinking) return;
  thinking(async () => {
    const answer = await question("hint");
    if (!answer) return;
    if (answer.play) {
      hold(answer.play.slot);
      turn.laying.hinted = answer.play;
      turn.laying.pin(answer.play.centre, answer.play.facing);
      root.querySelector(".frame")?.focus();
    }
    Object.assign(turn, { hint: answer.message, goal: answer.goal, chosen: new Set(answer.slots) });
    announce(answer.message);
  });
}

const saveCase = () => download("play/case", { version: game.version, ...turn.laying?.place }).catch(complain);
const saveRecord = () => download("play/record", { version: game.version }).catch(complain);

async function saveSoFar() {
  const answer = await ask("play/record-so-far", { version: game.version }).catch(complain);
  if (answer) toast(`Saved in ${answer.file}, which Records can open. It shows every hand and the pile.`, "lasting");
}

async function review() {
  if (await question("review")) location.hash = "#/records";
}

const listener = {
  name: "play",
  onHover: (point) => turn?.laying?.hover(point),
  onTap(point, pointerType) {
    const { laying } = turn;
    if (!laying) return;
    if (pointerType === "mouse") laying.pin(point);
    else if (!laying.isAt(point, 0.5)) return laying.pinNear(point, 0.6); // a second tap lays it
    lay();
  },
  onContextMenu(event) {
    if (!turn.laying) return;
    event.preventDefault();
    rotate(1);
  },
};

export function onKey(event) {
  if (!game || settingUp || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const onTable = event.target.matches(".frame");
  const steps = event.shiftKey ? -1 : 1;
  const { laying } = turn;
  if (/^[1-9]$/.test(key) && ["discard", "play"].includes(game.awaits) && game.hand[key - 1]) pick(key - 1, true);
  else if (key === "u" && game.can_undo) act("undo");
  else if (key === "h" && game.can_hint) hint();
  else if (laying && key === "r") rotate(steps);
  else if (laying && key === "n") nextPlace(steps);
  else if (laying && key === "Enter" && onTable) lay();
  else if (laying && key === "Escape") {
    turn.laying = turn.hint = null;
    draw();
  } else if (laying && key in ARROWS && !event.shiftKey) {
    laying.nudge(ARROWS[key], viewport.centre);
    root.querySelector(".frame").focus();
    followCard();
  } else if ((key in ARROWS && !onTable) || !steer(viewport, key)) return;
  event.preventDefault();
}
