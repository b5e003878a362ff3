// The repairs beside the text and the choices on the cards. After each decision the server makes the copy and says
// what is in it. Decisions are kept with their files, through any change of screen or option.
import { contractOf, decisionsIn, requestAbout } from "./documents.js";
import { $, focus } from "./dom.js";
import { currentView } from "./navigation.js";
import { Latest, post } from "./server.js";
import { reasonOf } from "./status.js";

export async function showRepairs(view) {
  const [panel, save, refused, text] = ["repairs", "save", "refused", "text"].map($);
  const wanted = panel && decisionsIn(view).join();
  if (!panel || panel.shown === wanted) return;
  const signal = (panel.loading ??= new Latest()).restart();
  Object.assign(panel, { shown: wanted, ariaBusy: true });
  save.disabled = refused.hidden = true;
  try {
    fill(panel, text, await post("/show/repairs", requestAbout(view), signal));
    save.disabled = !panel.querySelector(".changed");
  } catch (error) {
    if (signal.aborted) return;
    Object.assign(refused, { textContent: reasonOf(error), hidden: false });
    panel.querySelector(".preview, :scope > .quiet")?.remove();
    panel.shown = null;
  }
  panel.ariaBusy = false;
}

function fill(panel, text, html) {
  const focused = document.activeElement;
  panel.innerHTML = html;
  for (const each of text.querySelectorAll(".settle")) each.replaceChildren();
  for (const { dataset, content } of panel.querySelectorAll("template")) {
    text.querySelector(`#f${dataset.finding} .settle`)?.replaceChildren(content);
  }
  for (const label of text.querySelectorAll("[data-becomes]")) delete label.dataset.becomes;
  for (const { dataset, hash } of panel.querySelectorAll("[data-old]")) {
    const label = text.querySelector(`${hash} .label`);
    if (label?.textContent === dataset.old.trim()) label.dataset.becomes = dataset.new;
  }
  if (!focused.isConnected) focus($(focused.id));
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.findings) return;
  const view = currentView();
  const { decisions } = contractOf(view)[target.dataset.part] ?? view.file;
  const typed = target.value.trim() && `cite:${target.value.trim()}`;
  for (const id of target.dataset.findings.split(" ")) {
    if (target.type === "checkbox" && target.checked) delete decisions[id];
    else decisions[id] = { checkbox: "", radio: target.value, text: typed }[target.type];
  }
  showRepairs(view);
});
