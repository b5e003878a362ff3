// The element that shows a view. A view is {screen}, with the `file` and the earlier draft, `against`, if it has them.
import { keyOf, requestAbout } from "./documents.js";
import { $, element } from "./dom.js";
import { post } from "./server.js";

const KEPT = 12;
const kept = new Map();

export async function screenOf(view, signal) {
  if (!view.file) return $(view.screen);
  const key = view.screen + keyOf(view);
  let screen = kept.get(key);
  screen ??= element("section", { id: `${view.screen}-screen`, innerHTML: await post(`/show/${view.screen}`, requestAbout(view), signal) });
  kept.delete(key);
  kept.set(key, screen);
  if (kept.size > KEPT) kept.delete(kept.keys().next().value);
  return screen;
}

export const forgetScreens = () => kept.clear();
