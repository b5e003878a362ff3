// Connects the page's controls with what they do.
import { OPTIONS, SAMPLE, add, distinct, documents, passedOver, remove } from "./documents.js";
import { $, onClick } from "./dom.js";
import { DOWNLOADS, downloadCopy, downloadReport } from "./downloads.js";
import { chooseDrafts, chosenDrafts, offerDrafts } from "./drafts.js";
import "./findings.js";
import { fileOfRow, updateList } from "./list.js";
import { currentView, forgetHistory, go, home, refresh, viewOfLink, whenShown } from "./navigation.js";
import { documentsIn } from "./opening.js";
import "./pointing.js";
import { showRepairs } from "./repairs.js";
import { forgetScreens } from "./screens.js";
import { Latest, Refusal } from "./server.js";
import { attempt, say } from "./status.js";
import { chosen, dropped } from "./transfer.js";

const opening = new Latest();
let queue = Promise.resolve();
let toReplace;

// Files are taken in the order in which they were given. Only Clear drops those that are still being opened.
function give(files, replaced) {
  const { signal } = opening;
  queue = queue.then(() => attempt(async () => take(await documentsIn(await files, signal), replaced)));
}

async function take(found, replaced) {
  if (!found.length) throw new Refusal("There are no documents in that.");
  const wasOpen = replaced && currentView().file === replaced;
  for (const file of [replaced, documents.find((each) => each.name === SAMPLE)]) remove(file);
  for (const file of found) file.passedOver ? passedOver.add(file.name) : add(file);
  const isAlone = documents.length === 1 && !passedOver.size;
  if (!isAlone && !(wasOpen && distinct().includes(found[0]))) return go(home());
  const file = isAlone ? documents[0] : found[0];
  try {
    await go({ screen: "reading", file }, { replace: wasOpen });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (isAlone) remove(file);
    await go(home());
    throw new Refusal(`${file.name}: ${error.message}`);
  }
}

async function clear() {
  opening.restart();
  documents.length = 0;
  passedOver.clear();
  $("together").checked = false;
  forgetScreens();
  offerDrafts();
  await Promise.all([forgetHistory(), updateList()]);
}

function compare(drafts, how) {
  if (drafts.file === drafts.against) throw new Refusal("Choose two different files to compare.");
  chooseDrafts(drafts);
  return go({ screen: "comparison", ...drafts }, how);
}

async function sample() {
  return [{ name: SAMPLE, file: await (await fetch("/static/sample.docx")).blob(), fromFolder: false }];
}

// Each gets the present view, the file that the button is about, and the button.
const ACTIONS = {
  sample: () => give(sample()),
  "add-files": () => $("file-input").click(),
  "add-folder": () => $("folder-input").click(),
  list: () => go(home()),
  back: () => history.back(),
  retry: () => updateList({ again: true }),
  open: (view, file) => go({ screen: "reading", file }),
  screen: (view, file, button) => go({ ...view, screen: button.value }),
  compare: () => compare(chosenDrafts()),
  swap: ({ file, against }) => compare({ file: against, against: file }, { replace: true }),
  report: (view) => downloadReport(view),
  inventory: (view) => downloadReport(view, "csv"),
  copy: (view, file, button) => downloadCopy(button.value, view),
  clear,
  replace(view, file) {
    toReplace = file;
    $("replacement-input").click();
  },
  remove(view, file) {
    remove(file);
    say(`Removed ${file.name} from this page.`);
    return home().screen === "start" ? clear() : refresh();
  },
};

whenShown((view) => {
  $("tools").hidden = home().screen === "start";
  $("back").hidden = view.screen === "files" || (documents.length + passedOver.size < 2 && view.screen !== "start");
  $("together-choice").hidden = distinct().length < 2 || Boolean(view.against);
  $("report").textContent = DOWNLOADS[view.screen] ?? "Download report";
  offerDrafts();
  if (view.screen === "files") attempt(updateList);
  showRepairs(view);
});

onClick("[data-action]", (button) => {
  const view = currentView();
  attempt(() => ACTIONS[button.dataset.action](view, fileOfRow(button) ?? view.file, button));
});
onClick("[aria-expanded]", (button) => (button.ariaExpanded = button.ariaExpanded === "false"));
onClick("a[href^='#']", (link, event) => {
  event.preventDefault();
  attempt(() => go(viewOfLink(link), { target: link.hash.slice(1) }));
});
for (const id of OPTIONS) $(id).addEventListener("change", () => attempt(refresh));
for (const id of ["file-input", "folder-input"]) $(id).addEventListener("change", () => give(chosen($(id))));
$("replacement-input").addEventListener("change", ({ target }) => give(chosen(target), toReplace));
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.dataTransfer.types.includes("Files")) give(dropped(event.dataTransfer));
});
// The files are held nowhere but in this tab.
window.addEventListener("beforeunload", (event) => documents.some((each) => each.name !== SAMPLE) && event.preventDefault());
