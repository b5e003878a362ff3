// Finding and making elements. All HTML that the page inserts was escaped by the server's templates.

export const $ = (id) => document.getElementById(id);

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// A paragraph is not focusable until something leads to it, which keeps thousands of them out of the tab order.
export function focus(target) {
  if (!target) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// Calls the handler with the element that was clicked, whenever it matches the selector.
export function onClick(selector, handler) {
  document.addEventListener("click", (event) => {
    const found = event.target.closest(selector);
    if (found) handler(found, event);
  });
}
