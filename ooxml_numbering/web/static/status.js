// The lines at the foot of the page: one for each piece of work that is going on, and the latest problem.
import { $, element, onClick } from "./dom.js";
import { Refusal } from "./server.js";

const SHOWN_FOR = 6000;
const AT_ONCE = 3;

export function say(text) {
  const line = $("status").appendChild(element("p", { textContent: text }));
  setTimeout(() => line.remove(), SHOWN_FOR);
}

// Shows the text while the task runs. The task gets a function with which to say how far it is.
export async function during(text, task) {
  const [line, words, bar] = [element("p"), new Text(text), element("progress", { ariaHidden: "true" })];
  $("status").appendChild(line).append(words, bar);
  try {
    return await task((done, total) => {
      if (total < 2) return;
      words.data = `${text} ${done} of ${total} done`;
      Object.assign(bar, { max: total, value: done });
    });
  } finally {
    line.remove();
  }
}

// Runs the task on each item, a few at a time.
export function forEach(text, items, signal, task) {
  let next = 0;
  let done = 0;
  return during(text, (progress) => {
    const work = async () => {
      while (next < items.length) {
        await task(items[next++]);
        signal.throwIfAborted();
        progress(++done, items.length);
      }
    };
    return Promise.all(Array.from({ length: AT_ONCE }, work));
  });
}

export const reasonOf = (error) => (error instanceof Refusal ? error.message : `Something went wrong: ${error.message}`);

// Runs what the user asked for, and shows why if it fails.
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    if (error.name !== "AbortError") Object.assign($("problem"), { textContent: reasonOf(error), hidden: false });
  }
}

// Any click, or Escape, puts a problem away.
onClick("#problem, button, input", () => ($("problem").hidden = true));
document.addEventListener("keydown", ({ key }) => key === "Escape" && ($("problem").hidden = true));
