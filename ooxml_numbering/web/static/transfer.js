// Files coming in, by a drop or a chooser, and copies going out.

// A drop's items are gone once its event ends, so they are taken before the first wait.
export async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const taken = items.map((item) => [item.webkitGetAsEntry?.(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of taken) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push({ name: file.name, file, fromFolder: false });
  }
  return found;
}

async function gather(entry, found) {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      found.push({ name, file: await new Promise((done, fail) => entry.file(done, fail)), fromFolder: true });
      return;
    }
    const reader = entry.createReader();
    for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
      for (const inner of some) await gather(inner, found);
    }
  } catch {
    found.push({ name, file: null, fromFolder: true });
  }
}

export function chosen(input) {
  const found = [...input.files].map((file) => ({
    name: file.webkitRelativePath || file.name,
    file,
    fromFolder: Boolean(file.webkitRelativePath),
  }));
  input.value = "";
  return found;
}

export function save({ name, data }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
