// Ask the server for a copy or a report, and save it. A download goes on while the user opens other files.
import { contractOf, documents, options, passedOver, requestAbout } from "./documents.js";
import { $ } from "./dom.js";
import { formOf, post } from "./server.js";
import { during, say } from "./status.js";
import { save } from "./transfer.js";

async function download(text, path, form) {
  const outcome = $("outcome"); // that of the screen on which it was asked for
  const [file] = await during(text, () => post(path, form));
  if (file.name) save(file);
  say(file.name ? `Saved ${file.name} to your downloads.` : file.said.split("\n")[0]);
  if (!outcome || !file.said) return;
  outcome.textContent = file.said;
  outcome.scrollIntoView({ block: "nearest" });
}

export const downloadCopy = (kind, view, values) => download("Making the copy…", `/download/${kind}`, requestAbout(view, values));

// The report on the open file, or else on all of them.
export function downloadReport(view) {
  if (view.screen === "comparison") return downloadCopy("comparison", view);
  if (view.file && (view.against || contractOf(view).length === 1)) return download("Making the report…", "/report", requestAbout(view));
  const files = options().together ? contractOf({}) : documents;
  return download("Making the report…", "/report", formOf({ ...options(), "passed-over": [...passedOver] }, files));
}
