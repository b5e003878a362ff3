// Which screen is shown. Each screen and each link that is followed has its entry in the browser's history.
import { contractOf, documents, passedOver } from "./documents.js";
import { $, focus } from "./dom.js";
import { currentPlace, goTo, returnTo } from "./places.js";
import { screenOf } from "./screens.js";
import { Latest } from "./server.js";
import { attempt, during } from "./status.js";

// The browser may write its history to disk, so it gets only an id, and the views and places stay here.
const entries = new Map();
const loading = new Latest();
const listeners = [];
let shown = { view: { screen: "start" } };

export const currentView = () => shown.view;
export const whenShown = (listener) => listeners.push(listener);
export const home = () => ({ screen: documents.length + passedOver.size ? "files" : "start" });

// A link leads into the text of the open file, or of the file of its contract whose position it gives.
export function viewOfLink({ dataset }) {
  const { view } = shown;
  return view.file ? { ...view, screen: "reading", file: contractOf(view)[dataset.part] ?? view.file } : view;
}

const isSame = (one, other) => ["screen", "file", "against"].every((name) => one[name] === other[name]);
const isHeld = ({ screen, file, against }) =>
  file ? documents.includes(file) && (!against || documents.includes(against)) : screen === "start" || home().screen === screen;

// Shows a view, at the element with the id `target` if one is given.
export async function go(view, { target, replace = false } = {}) {
  const entry = { view };
  const isThere = isSame(view, shown.view) && !target;
  await show(entry);
  record(entry, replace || isThere);
  if (target && $(target)) goTo($(target));
}

// Makes the present screen again, after a change of the options or of the files.
export async function refresh() {
  if (!isHeld(shown.view)) return go(home(), { replace: true });
  const control = document.activeElement;
  await show(shown);
  returnTo(shown.place);
  if (control.isConnected) focus(control);
}

export function forgetHistory() {
  entries.clear();
  return go(home(), { replace: true });
}

function record(entry, replace) {
  const id = crypto.randomUUID();
  entries.set(id, entry);
  history[replace ? "replaceState" : "pushState"](id, "", "/");
}

async function show(entry) {
  const signal = loading.restart();
  const screen = await during("Reading…", () => screenOf(entry.view, signal));
  signal.throwIfAborted();
  shown.place = currentPlace();
  shown = entry;
  if (screen.isConnected && !screen.hidden) return listeners.forEach((listener) => listener(entry.view));
  for (const each of [$("start"), $("files")]) each.hidden = each !== screen;
  $("made").replaceChildren(...(entry.view.file ? [screen] : []));
  document.querySelector("main").scrollTop = 0;
  listeners.forEach((listener) => listener(entry.view));
  focus(screen.querySelector("h1"));
}

window.addEventListener("popstate", ({ state }) =>
  attempt(async () => {
    const entry = entries.get(state);
    if (!entry || !isHeld(entry.view)) return go(home(), { replace: true });
    const { place } = entry;
    await show(entry);
    if (place) returnTo(place);
  }),
);
history.scrollRestoration = "manual";
record(shown, true);
