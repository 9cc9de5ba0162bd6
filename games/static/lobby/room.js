// The waiting room: copying its link, and polling gently.
const link = document.getElementById("table-link");
const copy = document.getElementById("copy-link");
const offline = document.getElementById("room-offline");
const HIDDEN_POLL_MS = 20_000;
let lastPoll = 0;

async function copyLink() {
  link.select();
  // The clipboard's own interface exists only under https and on localhost.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) copy.textContent = copy.dataset.done;
}

if (copy) {
  copy.hidden = false;
  copy.addEventListener("click", copyLink);
  link.addEventListener("focus", () => link.select());
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id !== "room") return;
  if (document.hidden && Date.now() - lastPoll < HIDDEN_POLL_MS) event.preventDefault();
  else lastPoll = Date.now();
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (offline) offline.hidden = xhr.status > 0 && xhr.status < 500;
});
