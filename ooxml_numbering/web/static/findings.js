// Step from finding to finding, in the order of their list, by button or by the keys N and P.
import { $, onClick } from "./dom.js";
import { goTo } from "./places.js";

const KEYS = { n: 1, p: -1 };
const latest = new WeakMap(); // for each list, the entry from which to go on after a reference was followed

function step(by) {
  const list = $("findings");
  if (!list) return;
  const entries = [...list.querySelectorAll("a")];
  const from = entries.indexOf(list.querySelector("[aria-current]") ?? latest.get(list));
  const entry = entries.at(from < 0 ? Math.min(by, 0) : (from + by) % entries.length);
  latest.set(list, entry);
  goTo($(entry.hash.slice(1)));
}

onClick("#findings a", (entry) => latest.set($("findings"), entry));
onClick("[data-step]", (button) => step(Number(button.dataset.step)));
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const by = KEYS[key?.toLowerCase()];
  if (by && !(ctrlKey || metaKey || altKey || target.matches("select, [type=text]"))) step(by);
});
