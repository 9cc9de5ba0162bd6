// The waiting room: polling gently.
const offline = document.getElementById("room-offline");
const HIDDEN_POLL_MS = 20_000;
let lastPoll = 0;

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id !== "room") return;
  if (document.hidden && Date.now() - lastPoll < HIDDEN_POLL_MS) event.preventDefault();
  else lastPoll = Date.now();
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (offline) offline.hidden = xhr.status > 0 && xhr.status < 500;
});
