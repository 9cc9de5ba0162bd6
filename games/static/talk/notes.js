// Saves the notes a moment after typing stops, and when the page is left.
import { request } from "./post.js";

const form = document.getElementById("notes");
const status = form.querySelector("output");
let timer = null;
let saves = Promise.resolve();

async function send() {
  const { text } = await request(form.action, new FormData(form));
  if (timer === null) status.value = text || form.dataset.offline;
}

function save() {
  clearTimeout(timer);
  timer = null;
  saves = saves.then(send);
}

form.addEventListener("input", () => {
  status.value = "";
  clearTimeout(timer);
  timer = setTimeout(save, 1000);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
document.addEventListener("visibilitychange", () => {
  if (timer !== null) save();
});
