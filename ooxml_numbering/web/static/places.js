// The reader's place on a screen: how far each pane is scrolled, and what has the focus.
import { $, focus } from "./dom.js";

const PANES = "main, .side, #findings, #tree";
const FOCUSABLE = "a, button, input, select, summary";
const TARGET_DEPTH = 0.2; // of the pane's height

const panes = () => [...document.querySelectorAll(PANES)];
// In a narrow window the text has no scroll bar of its own.
const paneOf = (target) => {
  const text = target.closest("#text");
  return text?.scrollHeight > text?.clientHeight ? text : document.querySelector("main");
};
const depthOf = (target) => target.getBoundingClientRect().top - paneOf(target).getBoundingClientRect().top;

// Elements are named by id, so that the place is found again on a screen that was made anew.
export function currentPlace() {
  const holder = document.activeElement.closest("main [id]");
  const inView = (each) => depthOf(each) + each.offsetHeight > 0;
  const stretch = [...document.querySelectorAll(".stretch")].find(inView);
  const line = stretch && ([...stretch.querySelectorAll(".line")].find(inView) ?? stretch.querySelector(".line"));
  return {
    scrolled: panes().map((pane) => pane.scrollTop),
    line: line && { id: line.id, depth: depthOf(line) },
    focused: holder && { id: holder.id, position: [...holder.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement) },
    current: document.querySelector("main .current")?.id,
  };
}

export function returnTo({ scrolled, line, focused, current }) {
  markCurrent($(current));
  panes().forEach((pane, position) => (pane.scrollTop = scrolled[position] ?? 0));
  if (line && $(line.id)) scrollTo($(line.id), line.depth);
  const holder = focused && $(focused.id);
  if (holder) focus(holder.querySelectorAll(FOCUSABLE)[focused.position] ?? holder);
}

// For a finding's card it is the finding's words that are brought into view. The card then stays on the screen.
export function goTo(target) {
  markCurrent(target);
  const words = document.querySelector(`mark[data-findings~="${CSS.escape(target.id)}"]`);
  const shown = words ?? (target.matches(".card") ? target.parentElement.firstElementChild : target);
  shown.scrollIntoView({ block: "nearest" }); // a wide table scrolls sideways too
  scrollTo(shown, paneOf(shown).clientHeight * TARGET_DEPTH);
  focus(target);
}

function markCurrent(target) {
  for (const each of document.querySelectorAll("main .current")) each.classList.remove("current");
  for (const each of document.querySelectorAll("#findings [aria-current]")) each.ariaCurrent = null;
  target?.classList.add("current");
  const entry = target && document.querySelector(`#findings [href="#${CSS.escape(target.id)}"]`);
  if (!entry) return;
  entry.ariaCurrent = "true";
  entry.scrollIntoView({ block: "nearest" });
}

let settling;

// Text that is off the screen has only a guessed height, so the scroll is corrected once it has been laid out.
function scrollTo(target, depth, frames = 3) {
  cancelAnimationFrame(settling);
  if (!target.isConnected) return;
  paneOf(target).scrollTop += depthOf(target) - depth;
  if (frames) settling = requestAnimationFrame(() => scrollTo(target, depth, frames - 1));
}
