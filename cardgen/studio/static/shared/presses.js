// A second press never lands on a control that has just appeared. A double click, a double tap or a doubled Enter is
// aimed at the control that took the first press. If another has since come under the pointer or got the focus, the
// user hasn't seen it yet, so for a moment it is `data-fresh` and ignores that same press. Any other press works.

const FRESH_MS = 500; // the usual limit of a double click
const WATCH_MS = 3000; // how long after a press its answer may take
const SAME_PLACE_PIXELS = 24;
const CONTROLS = "button, a, label, input, select, summary, [tabindex]";
const PRESSING_KEYS = ["Enter", " "];

let watched = null; // the last press, and the control that the same press would now reach
let dropsClick = false;

export function guardSecondPresses() {
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPointer, true);
  addEventListener("pointermove", (event) => watched?.point && !isSamePlace(event) && forget(), true);
  for (const type of ["mousedown", "click"])
    addEventListener(type, (event) => dropsClick && event.detail && drop(event), true);
  addEventListener("focusin", look);
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(look).observe(document.body, changes);
}

function onKey(event) {
  if (!PRESSING_KEYS.includes(event.key)) return forget();
  const held = event.repeat && !event.target.matches("input, textarea");
  if (held || (watched?.key === event.key && isFresh())) drop(event);
  else watch({ key: event.key });
}

function onPointer(event) {
  dropsClick = Boolean(watched?.point) && isSamePlace(event) && isFresh();
  if (dropsClick) event.stopImmediatePropagation();
  else watch({ point: [event.clientX, event.clientY] });
}

function isSamePlace({ clientX, clientY }) {
  return Math.hypot(clientX - watched.point[0], clientY - watched.point[1]) < SAME_PLACE_PIXELS;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function watch(press) {
  forget();
  watched = { ...press, ...target(press), until: performance.now() + WATCH_MS };
}

function forget() {
  settle();
  watched = null;
}

/** A button whose words change is another control, though the page keeps its element. */
function target({ point }) {
  const control = (point ? document.elementFromPoint(...point) : document.activeElement)?.closest(CONTROLS);
  return { control, words: control?.matches("button") ? control.textContent : "" };
}

function look() {
  if (!watched || performance.now() > watched.until) return;
  watched.control?.removeAttribute("data-fresh"); // which hides it from the pointer
  const now = target(watched);
  if (now.control !== watched.control || now.words !== watched.words) {
    settle();
    Object.assign(watched, now, { timer: now.control && setTimeout(settle, FRESH_MS) });
  }
  watched.control?.toggleAttribute("data-fresh", Boolean(watched.timer));
}

function isFresh() {
  look();
  return Boolean(watched.timer);
}

function settle() {
  if (!watched) return;
  clearTimeout(watched.timer);
  watched.timer = null;
  watched.control?.removeAttribute("data-fresh");
}
