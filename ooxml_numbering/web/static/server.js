// Requests to the local server. It keeps nothing, so each one carries its documents.

export class Refusal extends Error {}

export async function post(path, form, signal) {
  let response;
  try {
    response = await fetch(path, { method: "POST", body: form, signal });
  } catch (error) {
    if (signal.aborted) throw error;
    throw new Refusal("The program behind this page does not answer. Start it again, and use the page that it opens.");
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? `The request was refused (${response.statusText}).`);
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

// The items of an answer that holds files: each description, with its bytes as `data`.
export async function unpack(response) {
  const form = await response.formData();
  const data = form.getAll("data");
  return form.getAll("about").map((about, position) => ({ ...JSON.parse(about), data: data[position] }));
}
