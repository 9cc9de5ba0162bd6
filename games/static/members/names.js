// A field with data-names="ADDRESS" suggests players' names while it is typed in.
const PAUSE_MS = 150;

const list = Object.assign(document.createElement("datalist"), { id: "suggested-names" });
document.body.append(list);
let timer, asking;

async function suggest(field) {
  asking?.abort();
  asking = new AbortController();
  const address = new URL(field.dataset.names, location);
  address.searchParams.set("q", field.value);
  try {
    const { names } = await (await fetch(address, { signal: asking.signal })).json();
    list.replaceChildren(...names.map((name) => new Option("", name)));
  } catch {
    // The field works as well without suggestions.
  }
}

document.addEventListener("focusin", ({ target }) => {
  if (!target.dataset.names) return;
  list.replaceChildren();
  target.setAttribute("list", list.id);
  suggest(target);
});
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.names) return;
  clearTimeout(timer);
  timer = setTimeout(suggest, PAUSE_MS, target);
});
