// The list of files: totals first, then the worst contracts. A file has a row from the start, whatever becomes of it.
import { copiesOf, distinct, documents, options, passedOver } from "./documents.js";
import { $, element } from "./dom.js";
import { Latest, formOf, post } from "./server.js";
import { forEach, reasonOf } from "./status.js";

const SECTIONS = { error: 0, warning: 0, partial: 0, info: 0, unreadable: 1, waiting: 2, sound: 3 };
const COUNTS = { unreadable: "Not checked", waiting: "Not checked yet", partial: "Only partly read", info: "Notes", sound: "No findings" };
const checking = new Latest();
let rows = new Map();
let listed; // the files and options for which the rows were made

export const fileOfRow = (inside) => inside.closest("[data-file]")?.file;

// Brings the list up to date. Only files that have no result under the present options are sent.
export async function updateList({ again = false } = {}) {
  const wanted = options();
  const state = JSON.stringify([wanted, documents.map((each) => each.key), passedOver.size]);
  if (state === listed && !again) return;
  listed = state;
  const signal = checking.restart();
  const files = distinct();
  const key = wanted.together ? state : JSON.stringify(wanted);
  const isKnown = (file) => file.result?.key === key;
  $("passed").hidden = !passedOver.size;
  $("passed").querySelector("ul").replaceChildren(...[...passedOver].map((name) => element("li", { textContent: name })));
  rows = new Map(files.map((file) => [file, newRow(file)]));
  $("rows").replaceChildren();
  for (const file of files) fill(file, isKnown(file) ? file.result : { group: "waiting" });
  showTotals();
  const unknown = files.filter((file) => !isKnown(file));
  const requests = wanted.together && unknown.length ? [files] : unknown.map((file) => [file]);
  await forEach("Checking…", requests, signal, async (sent) => {
    try {
      const results = await post("/check", formOf(wanted, sent), signal);
      sent.forEach((file, position) => fill(file, (file.result = { ...results[position], key })));
    } catch (error) {
      signal.throwIfAborted();
      for (const file of sent) fill(file, { group: "waiting", failure: reasonOf(error) });
    }
    showTotals();
  });
}

function newRow(file) {
  const row = Object.assign($("row").content.firstElementChild.cloneNode(true), { id: `file-${file.key}`, file });
  row.querySelector(".file-name bdi").textContent = file.name;
  for (const button of row.querySelectorAll(".actions button")) button.ariaLabel = `${button.textContent} ${file.name}`;
  for (const copy of copiesOf(file)) {
    const line = Object.assign($("copy").content.firstElementChild.cloneNode(true), { file: copy });
    line.querySelector("bdi").textContent = copy.name;
    row.append(line);
  }
  return row;
}

function fill(file, { group, rank = [], totals, details = "", failure }) {
  const row = Object.assign(rows.get(file), { className: group, failure, order: [SECTIONS[group], ...rank] });
  row.querySelector(".file-name").disabled = group === "unreadable";
  row.querySelector(".count").textContent = totals || COUNTS[group];
  Object.assign(row.querySelector(".details"), failure ? { textContent: failure } : { innerHTML: details });
  const focused = row.contains(document.activeElement) && document.activeElement;
  const isAfter = (other) => (other.order.map((value, at) => value - row.order[at]).find(Boolean) ?? other.file.key - file.key) > 0;
  $("rows").insertBefore(row, [...$("rows").children].find((other) => other !== row && isAfter(other)) ?? null);
  if (focused) focused.focus();
}

function showTotals() {
  const all = [...$("rows").children];
  const members = { copy: $("rows").querySelectorAll(".copies"), passed: $("passed").querySelectorAll("li") };
  for (const tile of $("files").querySelectorAll("[data-group]")) {
    const found = members[tile.dataset.group] ?? all.filter((row) => row.className === tile.dataset.group);
    tile.hidden = !found.length;
    tile.querySelector("b").textContent = found.length.toLocaleString("en");
    if (found.length) tile.querySelector("a").href = `#${(found[0].id ||= `first-${tile.dataset.group}`)}`;
  }
  const total = documents.length + passedOver.size;
  $("files").querySelector("h1").textContent = total === 1 ? "1 file" : `${total.toLocaleString("en")} files, the worst first`;
  $("incomplete").hidden = !all.some((row) => row.failure);
}
