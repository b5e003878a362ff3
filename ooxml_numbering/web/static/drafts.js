// The choice of two drafts to compare.
import { distinct } from "./documents.js";
import { $, element } from "./dom.js";

// Such a date does not sort as a number does.
const DAY_OR_MONTH_FIRST = /(?<!\d)\d{1,2}[-._ ](\d{1,2}|[a-z]{3,9})[-._ ]\d{2,4}(?!\d)/i;
let offered = [];

// Negative if the first seems the earlier: by the number at which the names part (v9, v10), or else by its date.
function byAge(one, other) {
  const names = [one, other].map(({ name }) => name.split("/").at(-1).replace(/\.[^.]*$/, "").toLowerCase());
  const [left, right] = names.map((name) => name.match(/\d+|\p{L}+/gu) ?? []);
  const at = left.findIndex((word, position) => word !== right[position]);
  const byNumber = names.some((name) => DAY_OR_MONTH_FIRST.test(name)) ? 0 : left[at] - right[at];
  const isShorter = at < 0 ? left.length < right.length : at === right.length;
  return byNumber || (isShorter ? left.length - right.length : one.modified - other.modified) || 0;
}

export function offerDrafts() {
  const files = distinct().filter((file) => !file.error);
  $("drafts").hidden = files.length < 2;
  if (files.length === offered.length && files.every((file, position) => file === offered[position])) return;
  offered = files;
  $("drafts").open = files.length === 2;
  const pair = files.slice(0, 2).sort(byAge);
  for (const [position, id] of ["old", "new"].entries()) {
    $(id).replaceChildren(...files.map((file) => element("option", { textContent: file.name, selected: file === pair[position] })));
  }
}

export const chosenDrafts = () => ({ file: offered[$("new").selectedIndex], against: offered[$("old").selectedIndex] });

export function chooseDrafts({ file, against }) {
  $("new").selectedIndex = offered.indexOf(file);
  $("old").selectedIndex = offered.indexOf(against);
}
