// The documents that the page holds, and the options under which they are checked.
import { $ } from "./dom.js";
import { formOf } from "./server.js";

export const SAMPLE = "Sample agreement.docx";
export const OPTIONS = ["terms", "signing", "together"];

// Each has a name, its bytes as `data`, a note, an error, a digest, a `key` that changes with its content, and
// the user's `decisions`: by a finding's id, the name of a choice, or nothing to leave it as it is.
export const documents = [];
// The names of the files that are in no format that can be checked.
export const passedOver = new Set();
let keys = 0;

const isIdentical = (one, other) => Boolean(one.digest) && one.digest === other.digest;

export const copiesOf = (file) => documents.filter((each) => each !== file && isIdentical(each, file));

// The documents without those that are identical to an earlier one.
export function distinct() {
  const seen = new Set();
  return documents.filter(({ digest }) => !(digest && seen.has(digest)) && seen.add(digest));
}

// Two drafts often share a name, so the later gets a number. A file that is dropped again is not taken twice.
export function add(file) {
  const given = file.name;
  for (let number = 2, other; (other = documents.find((each) => each.name === file.name)); number++) {
    if (isIdentical(other, file)) return;
    file.name = given.replace(/(\.[^./]*)?$/, ` (${number})$1`);
  }
  documents.push(Object.assign(file, { key: ++keys, decisions: {} }));
}

export function remove(file) {
  if (documents.includes(file)) documents.splice(documents.indexOf(file), 1);
}

export function options() {
  const ticked = Object.fromEntries(OPTIONS.map((name) => [name, $(name).checked]));
  return { ...ticked, together: ticked.together && distinct().length > 1 };
}

// The files that are read with this one. A draft that is held against an earlier one is read alone.
export const contractOf = ({ file, against }) => (options().together && !against ? distinct() : [file]);

// What is the same for two requests that have the same answer.
export const keyOf = (view) => JSON.stringify([view.file.key, view.against?.key, contractOf(view).map((each) => each.key), options()]);

export const decisionsIn = (view) => contractOf(view).map((file) => JSON.stringify(file.decisions));

export function requestAbout(view) {
  const files = contractOf(view);
  return formOf({ ...options(), together: files.length > 1, chosen: files.indexOf(view.file), decisions: decisionsIn(view) }, files, view.against);
}
