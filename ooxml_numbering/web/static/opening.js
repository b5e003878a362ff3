// Turn the files that the user gives into documents. The server says what each is, and unpacks zips.
import { formOf, post } from "./server.js";
import { forEach, reasonOf } from "./status.js";

const SNIFFED_BYTES = 4096;

// A file that cannot be opened gives a document with an error, so that none is lost in silence.
export async function documentsIn(files, signal) {
  await forEach("Opening…", files, signal, async (given) => {
    const failed = (error) => [{ name: given.name, data: new Blob(), note: "", error }];
    given.found = await open(given, signal).catch((error) => failed(reasonOf(error)));
    given.found ??= failed("It could not be opened. Check its permissions.");
  });
  return files.flatMap((given) => given.found);
}

async function open({ name, file, fromFolder }, signal) {
  const tooLarge = file?.size > Number(document.body.dataset.largest);
  const bytes = await (tooLarge ? file.slice(0, SNIFFED_BYTES) : file)?.arrayBuffer().catch(() => null);
  if (!bytes) return null;
  const found = await post("/open", formOf({ name, size: file.size, "from-folder": fromFolder, data: new Blob([bytes]) }), signal);
  for (const each of found) {
    if (each.data.size) each.digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await each.data.arrayBuffer())).join();
    if (each.name === name) each.modified = file.lastModified;
  }
  return found;
}
