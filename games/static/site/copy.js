// A control with data-copy="ID" copies that element's text, and a link with data-copy its address.
// Its label then reads as its data-done for a moment.
const DONE_MS = 2500;

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  // The clipboard's own interface exists only under https and on localhost.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  return document.execCommand("copy");
}

function showDone(control) {
  const label = control.textContent;
  if (label === control.dataset.done) return;
  control.textContent = control.dataset.done;
  setTimeout(() => (control.textContent = label), DONE_MS);
}

document.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-copy]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const source = document.getElementById(control.dataset.copy);
  if (source) getSelection().selectAllChildren(source);
  source?.select?.();
  if (await copy(source ? (source.value ?? source.textContent) : control.href)) showDone(control);
  // What could not be copied is left where it can be copied by hand: selected, or in the address bar.
  else if (!source) location.assign(control.href);
});

document.addEventListener("focusin", ({ target }) => {
  if (target.readOnly) target.select();
});
