// Ask the server for a copy or a report, and save it. A download goes on while the user opens other files.
import { contractOf, documents, options, passedOver, requestAbout } from "./documents.js";
import { $ } from "./dom.js";
import { formOf, post } from "./server.js";
import { during, say } from "./status.js";
import { save } from "./transfer.js";

// The screens that are saved themselves, in place of a report.
export const DOWNLOADS = { comparison: "Download comparison", references: "Download table", terms: "Download table" };

async function download(text, path, form) {
  const outcome = $("outcome"); // that of the screen on which it was asked for
  const [file] = await during(text, () => post(path, form));
  if (file.name) save(file);
  say(file.name ? `Saved ${file.name} to your downloads.` : file.said.split("\n")[0]);
  if (outcome) outcome.textContent = file.said ?? "";
  if (file.said) outcome?.scrollIntoView({ block: "nearest" });
}

export const downloadCopy = (kind, view) => download("Making the copy…", `/download/${kind}`, requestAbout(view));

// The report on the open file, or else on all of them.
export function downloadReport(view, suffix = "html") {
  if (view.screen in DOWNLOADS) return downloadCopy(view.screen, view);
  const isAlone = view.file && (view.against || contractOf(view).length === 1);
  const files = options().together ? contractOf({}) : documents;
  const form = isAlone ? requestAbout(view) : formOf({ ...options(), "passed-over": [...passedOver] }, files);
  return download("Making the report…", `/report/${suffix}`, form);
}
