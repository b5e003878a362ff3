// The repairs beside the text. What the user unticks stays so, through any change of screen or option.
import { requestAbout } from "./documents.js";
import { $ } from "./dom.js";
import { post } from "./server.js";
import { reasonOf } from "./status.js";

export async function showRepairs(view) {
  const panel = $("repairs");
  if (!panel || panel.file) return;
  panel.file = view.file;
  try {
    panel.innerHTML = await post("/show/repairs", requestAbout(view));
    for (const box of panel.querySelectorAll("[name=repair]")) box.checked = !view.file.unticked?.has(box.value);
  } catch (error) {
    Object.assign(panel, { textContent: reasonOf(error), file: null });
  }
}

export const decisions = () => ({ repair: [...document.querySelectorAll("[name=repair]:checked")].map((box) => box.value) });

document.addEventListener("change", ({ target }) => {
  if (target.name === "repair") ($("repairs").file.unticked ??= new Set())[target.checked ? "delete" : "add"](target.value);
});
