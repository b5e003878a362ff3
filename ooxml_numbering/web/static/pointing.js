// Pointing at a reference, a defined term or a note's mark shows what it leads to, from this file or another.
import { $, element } from "./dom.js";
import { currentView, viewOfLink } from "./navigation.js";
import { screenOf } from "./screens.js";

const DELAY = 250;
const LONGEST = 900; // characters, after which no further sub-clause is shown
const SHORT = 80;
const GAP = 6;
let pointed, timer;

const depthOf = (line) => Number(line.className.match(/\bd(\d)/)?.[1] ?? 0);

// The paragraph with those that belong to it. A heading that has none is shown with the paragraph after it, and
// a term or a number in a cell of its own with the rest of its row.
function passageAt(screen, id) {
  const lines = [...screen.querySelectorAll(".line")];
  const at = lines.findIndex((line) => line.id === id);
  if (at < 0) return [];
  const passage = [lines[at]];
  const row = passage[0].textContent.length < SHORT && passage[0].closest("tr");
  for (const line of lines.slice(at + 1)) {
    const belongs = (row && row.contains(line)) || depthOf(line) > depthOf(passage[0]) || (passage.length === 1 && passage[0].matches(".heading"));
    if (!belongs || passage.map((each) => each.textContent).join("").length > LONGEST) break;
    passage.push(line);
  }
  return passage.map((line) => plainCopy(line, Math.min(depthOf(line) - depthOf(passage[0]), 2)));
}

function plainCopy(line, depth) {
  const copy = element("p", { className: `quoted in${depth}`, dir: line.dir });
  copy.append(...[...line.children].map((each) => each.cloneNode(true)));
  for (const each of copy.querySelectorAll(".echo, sup")) each.remove();
  for (const each of copy.children) each.textContent = each.textContent;
  for (const each of copy.querySelectorAll("a")) each.removeAttribute("href");
  return copy;
}

async function show(link) {
  const view = viewOfLink(link);
  const passage = passageAt(await screenOf(view), link.hash.slice(1));
  if (pointed !== link || !link.isConnected || !passage.length) return;
  const source = view.file === currentView().file ? [] : [element("p", { className: "source", textContent: view.file.name })];
  const box = $("pointed");
  box.replaceChildren(...source, ...passage);
  box.hidden = false;
  const { top, bottom, left } = link.getBoundingClientRect();
  box.style.left = `${Math.max(GAP, Math.min(left, innerWidth - box.offsetWidth - GAP))}px`;
  box.style.top = `${bottom + GAP + box.offsetHeight > innerHeight ? Math.max(0, top - GAP - box.offsetHeight) : bottom + GAP}px`;
  link.setAttribute("aria-describedby", box.id);
}

function hide() {
  clearTimeout(timer);
  pointed?.removeAttribute("aria-describedby");
  pointed = null;
  $("pointed").hidden = true;
  $("pointed").replaceChildren();
}

// The box stays for a moment, so that the pointer can move into it and scroll it.
function pointAt({ target }) {
  const link = target.closest(".words a:not(.echo)");
  clearTimeout(timer);
  if (target.closest("#pointed") || (link && link === pointed && !$("pointed").hidden)) return;
  if (!link) return void (timer = setTimeout(hide, DELAY));
  hide();
  pointed = link;
  timer = setTimeout(() => show(link).catch(hide), DELAY); // a click on the link will say what went wrong
}

document.addEventListener("mouseover", pointAt);
document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && pointAt(event));
document.addEventListener("keydown", ({ key }) => key !== "Shift" && hide());
document.addEventListener("click", ({ target }) => target.closest("#pointed") || hide());
document.addEventListener("wheel", ({ target }) => target.closest("#pointed") || hide(), { passive: true });
window.addEventListener("popstate", hide);
