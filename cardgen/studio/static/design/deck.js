// The deck as the server last described it, kept fresh.

import { ask, queue, Refusal } from "../shared/api.js";
import { complain } from "../shared/notices.js";

const POLL_MS = 150;
const inTurn = queue();
let onChange;

export const deck = { state: null, offline: null };

export function watchDeck(listener) {
  onChange = listener;
  poll();
}

/** Gives the server's answer, or nothing if it was refused. `body` may be a function, called when its turn comes. */
export function change(path, body = {}) {
  const send = () => ask(`design/${path}`, typeof body === "function" ? body() : body);
  return inTurn(async () => accept(await send())).catch(complain);
}

async function poll() {
  try {
    await inTurn(async () => accept(await ask("design", { since: deck.offline ? null : deck.state?.version })));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    deck.offline = error.message;
    onChange();
  } finally {
    setTimeout(poll, deck.offline ? 5 * POLL_MS : POLL_MS);
  }
}

function accept(answer) {
  if (answer.version) {
    Object.assign(deck, { state: answer, offline: null });
    onChange();
  }
  return answer;
}
