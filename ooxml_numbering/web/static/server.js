// Requests to the local server. It keeps nothing, so each one carries its documents.

export class Refusal extends Error {}

// One kind of work, of which each new piece cancels the one before.
export class Latest {
  #controller = new AbortController();

  get signal() {
    return this.#controller.signal;
  }

  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.signal;
  }
}

// The answer's JSON. An answer that holds files gives a list: each one's description, with its bytes as `data`.
export async function post(path, form, signal) {
  let response, answer;
  try {
    response = await fetch(path, { method: "POST", body: form, signal });
    const hasFiles = response.headers.get("Content-Type")?.startsWith("multipart/");
    answer = hasFiles ? filesOf(await response.formData()) : await response.json();
  } catch {
    signal?.throwIfAborted();
    if (response) throw new Refusal(`The program behind this page gave no whole answer (${response.statusText}).`);
    throw new Refusal("The program behind this page does not answer. Start it again, and use the page that it opens.");
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

function filesOf(form) {
  const data = form.getAll("data");
  return form.getAll("about").map((about, position) => ({ ...JSON.parse(about), data: data[position] }));
}

export function formOf(values, documents = [], against = null) {
  const form = new FormData();
  for (const [name, value] of Object.entries(values)) {
    for (const each of [value].flat()) form.append(name, each);
  }
  const add = (field, { data, name, note, error }) => {
    form.append(field, data, "data");
    for (const [column, text] of Object.entries({ name, note, error })) form.append(`${field}-${column}`, text);
  };
  for (const each of documents) add("document", each);
  if (against) add("against", against);
  return form;
}
