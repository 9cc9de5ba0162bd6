// The waiting room says when the site does not answer.
const offline = document.getElementById("room-offline");

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (offline) offline.hidden = xhr.status > 0 && xhr.status < 500;
});
