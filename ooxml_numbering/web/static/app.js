// The page's state and screens. All HTML that is inserted here was escaped by the server's templates.
import { chosen, dropped, save } from "./files.js";
import { Refusal, formOf, post, unpack } from "./server.js";

const AT_ONCE = 3;
const SCREENS = ["start", "batch", "comparison", "reading"];
const SAMPLE = "Sample agreement.docx";
const $ = (id) => document.getElementById(id);

let documents = [];
let passedOver = [];
let open = null; // the document being read, and its earlier draft
let checkedAs = null; // the choices under which the batch's rows were made
let fading;
// The work on the documents as a batch goes on while one of them is being read.
const running = { opening: new AbortController(), batch: new AbortController(), screen: new AbortController() };

function say(text, done, total) {
  clearTimeout(fading);
  if (text && done === undefined) fading = setTimeout(say, 6000, "");
  $("status").textContent = text;
  $("progress").hidden = done === undefined;
  if (total) Object.assign($("progress"), { max: total, value: done });
  else $("progress").removeAttribute("value");
}

function restart(kind) {
  running[kind].abort();
  running[kind] = new AbortController();
  return running[kind].signal;
}

// Runs what the user asked for. By default it ends whatever the present screen was waiting for.
async function act(task, signal = restart("screen")) {
  $("problem").hidden = true;
  try {
    await task(signal);
  } catch (error) {
    if (signal.aborted) return;
    say("");
    $("problem").textContent = error instanceof Refusal ? error.message : `Something went wrong: ${error.message}`;
    $("problem").hidden = false;
  }
}

function show(screen) {
  for (const name of SCREENS) $(name).hidden = name !== screen;
  if (screen !== "reading") open = null;
  for (const name of ["comparison", "reading"]) if (name !== screen) $(name).replaceChildren();
  $("tools").hidden = screen === "start";
  $("back").hidden = screen === "batch" || documents.length + passedOver.length < 2;
  $("together-choice").hidden = documents.length < 2;
  history.replaceState(null, "", "/");
  $(screen).querySelector("h1")?.focus();
}

const choices = () => ({ signing: $("signing").checked, together: $("together").checked && documents.length > 1 });

// A request about the open document, which takes the others along when they are one contract.
function about({ current, against }, values = {}) {
  const together = choices().together && !against;
  const sent = together ? documents : [current];
  return formOf({ ...choices(), together, chosen: sent.indexOf(current), ...values }, sent, against);
}

async function inTurns(items, verb, signal, task) {
  let next = 0;
  let done = 0;
  const progress = () => say(`${verb} ${items.length === 1 ? "the file" : `file ${done + 1} of ${items.length}`}…`, done, items.length);
  const worker = async () => {
    while (next < items.length) {
      await task(items[next++]);
      signal.throwIfAborted();
      if (++done < items.length) progress();
    }
  };
  progress();
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

async function documentsIn({ name, file, fromFolder }, signal) {
  const tooLarge = file?.size > Number(document.body.dataset.largest);
  const bytes = await (tooLarge ? file.slice(0, 4096) : file)?.arrayBuffer().catch(() => null);
  if (!bytes) return [{ name, data: new Blob(), note: "", error: "It could not be opened. Check its permissions." }];
  const form = formOf({ name, size: file.size, "from-folder": fromFolder, data: new Blob([bytes]) });
  return unpack(await post("/open", form, signal));
}

let adding = Promise.resolve();
const addLater = (files) => {
  const { signal } = running.opening; // only Clear drops files that are still being opened
  adding = adding.then(() => act(async () => add(await files, signal), signal));
};

async function add(files, signal) {
  if (!files.length) return;
  await inTurns(files, "Opening", signal, async (file) => (file.found = await documentsIn(file, signal)));
  documents = documents.filter((each) => each.name !== SAMPLE);
  const names = new Set(documents.map((each) => each.name));
  for (const each of files.flatMap((file) => file.found)) {
    if (each.passedOver) {
      passedOver.push(each.name);
      continue;
    }
    const given = each.name; // two drafts often share a name
    for (let number = 2; names.has(each.name); number++) each.name = given.replace(/(\.[^./]*)?$/, ` (${number})$1`);
    names.add(each.name);
    documents.push(each);
  }
  checkedAs = null;
  if (!documents.length && !passedOver.length) throw new Refusal("There are no Word or text documents in that.");
  if (documents.length > 1 || passedOver.length) return showBatch();
  act(readOnlyDocument);
}

async function readOnlyDocument(signal) {
  try {
    await read({ current: documents[0] }, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show("start");
    throw new Refusal(`${documents.pop().name}: ${error.message}`);
  }
}

function showBatch() {
  restart("screen");
  show("batch");
  say("");
  if (checkedAs !== JSON.stringify(choices())) act(checkBatch, restart("batch"));
}

async function checkBatch(signal) {
  const wanted = choices();
  checkedAs = JSON.stringify(wanted);
  const item = (tag, text, value) => Object.assign(document.createElement(tag), { textContent: text, value });
  $("passed").hidden = !passedOver.length;
  $("passed").querySelector("ul").replaceChildren(...passedOver.map((name) => item("li", name)));
  $("drafts").hidden = documents.length < 2;
  for (const [position, id] of ["old", "new"].entries()) {
    $(id).replaceChildren(...documents.map((each, index) => item("option", each.name, index)));
    $(id).value = position;
  }
  $("rows").replaceChildren();
  const groups = wanted.together ? [documents] : documents.map((each) => [each]);
  await inTurns(groups, "Checking", signal, async (group) => {
    const rows = await (await post("/check", formOf(wanted, group), signal)).json();
    rows.forEach((row, position) => addRow(row, documents.indexOf(group[position])));
  });
  const count = $("rows").querySelectorAll("[data-open]").length;
  say(`Checked ${count} of ${documents.length} files.${count && !$("batch").hidden ? " Choose one to read it." : ""}`);
}

function addRow({ rank, html }, index) {
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  const row = Object.assign(holder.content.firstElementChild, { rank: [...rank, index], index });
  const isAfter = (other) => other.rank.map((value, at) => value - row.rank[at]).find(Boolean) > 0;
  $("rows").insertBefore(row, [...$("rows").children].find(isAfter) ?? null);
}

async function read(wanted, signal) {
  say("Checking…", 0);
  $("reading").innerHTML = await (await post("/read", about(wanted), signal)).json();
  open = wanted;
  show("reading");
  say("");
  const repairs = $("repairs");
  if (!repairs) return;
  try {
    repairs.innerHTML = await (await post("/repairs", about(wanted), signal)).json();
  } catch (error) {
    repairs.textContent = error.message;
  }
}

const drafts = () => ({ current: documents[$("new").value], against: documents[$("old").value] });

async function compare(signal) {
  if ($("old").value === $("new").value) throw new Refusal("Choose two different files to compare.");
  say("Comparing…", 0);
  $("comparison").innerHTML = await (await post("/compare", about(drafts()), signal)).json();
  show("comparison");
  say("");
}

async function download(path, form, signal) {
  say("Making the copy…", 0);
  const [copy] = await unpack(await post(path, form, signal));
  save(copy);
  say(`Saved ${copy.name} to your downloads.`);
  if ($("outcome") && copy.said) {
    $("outcome").textContent = copy.said;
    $("outcome").scrollIntoView({ block: "nearest" });
  }
}

function downloadCopy(kind, signal) {
  const repair = [...document.querySelectorAll("[name=repair]:checked")].map((box) => box.value);
  if (kind === "repaired" && !repair.length) throw new Refusal("Tick at least one repair.");
  return download(`/copy/${kind}`, about(open, { repair }), signal);
}

function downloadReport(signal) {
  const values = { ...choices(), "passed-over": passedOver };
  const alone = open && (open.against || !values.together) ? open : $("comparison").hidden ? null : drafts();
  return download("/report", alone ? about(alone) : formOf(values, documents), signal);
}

function clear() {
  Object.keys(running).forEach(restart);
  [documents, passedOver, checkedAs] = [[], [], null];
  for (const list of [$("rows"), $("old"), $("new"), $("passed").querySelector("ul")]) list.replaceChildren();
  $("together").checked = false;
  say("");
  show("start");
}

async function sample() {
  return [{ name: SAMPLE, file: await (await fetch("/static/sample.docx")).blob(), fromFolder: false }];
}

// A paragraph is not focusable until a link leads to it, which keeps thousands of them out of the tab order.
function follow(link) {
  const target = $(link.hash.slice(1));
  if (target && !target.hasAttribute("tabindex")) target.tabIndex = -1;
}

const BUTTONS = {
  sample: () => addLater(sample()),
  back: showBatch,
  clear: () => act(clear),
  report: () => act(downloadReport, running.screen.signal),
  review: () => act((signal) => read(drafts(), signal)),
};

document.addEventListener("click", ({ target }) => {
  const [link, button] = [target.closest("a[href^='#']"), target.closest("button")];
  if (link) follow(link);
  if (!button) return;
  const { choose, copy, open: opens } = button.dataset;
  if (choose) $(choose).click();
  else if (copy) act((signal) => downloadCopy(copy, signal), running.screen.signal);
  else if (opens !== undefined) act((signal) => read({ current: documents[button.closest("li").index] }, signal));
  else if (button.ariaExpanded) button.ariaExpanded = button.ariaExpanded === "false";
  else BUTTONS[button.id]?.();
});
for (const id of ["files", "folder"]) {
  $(id).addEventListener("change", () => addLater(chosen($(id))));
}
for (const id of ["signing", "together"]) {
  $(id).addEventListener("change", () => (open ? act((signal) => read(open, signal)) : showBatch()));
}
$("drafts").addEventListener("submit", (event) => {
  event.preventDefault();
  act(compare);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && ($("problem").hidden = true));
$("problem").addEventListener("click", () => ($("problem").hidden = true));
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  addLater(dropped(event.dataTransfer));
});
