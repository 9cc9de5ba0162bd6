// Fetching the table's parts when the game has changed.
import { fetchInto, watch } from "../live/watch.js";

const SECONDS_AFTER_THE_END = 5;

const table = document.getElementById("table");
const turn = () => document.getElementById("turn").dataset;

let movesSent = 0;
let moveAnswered = Promise.resolve();
let wasOvertaken = false;

function query() {
  const values = new URLSearchParams({ revision: turn().revision });
  if (turn().moves) values.set("moves", turn().moves);
  if (turn().plan) values.set("plan", turn().plan);
  if ("seated" in table.dataset) values.set("seated", "1");
  return values;
}

async function refresh(revision) {
  // The nudge about the player's own move may come before the move's answer, which makes it needless.
  await moveAnswered;
  if (revision <= Number(turn().revision)) return true;
  wasOvertaken = false;
  const isAnswered = await fetchInto(table, `${table.dataset.poll}?${query()}`, { swap: "parts" });
  document.getElementById("offline").hidden = isAnswered;
  return wasOvertaken ? refresh(revision) : isAnswered;
}

const pollSeconds = () => Number(turn().seconds || SECONDS_AFTER_THE_END);
// A practice table has no game to watch.
const watcher = table.dataset.topic ? watch(table.dataset.topic, refresh, { pollSeconds }) : null;

export const poll = () => watcher?.nudge();
export const schedulePoll = () => watcher?.plan();

table.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.elt.id === "move") {
    movesSent += 1;
    moveAnswered = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  }
  xhr.movesBefore = movesSent;
});

table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // An update that crossed a move may tell of an older position than the move's own answer.
  const hasCrossed = detail.xhr.movesBefore !== movesSent || document.getElementById("move")?.matches(".htmx-request");
  if (detail.requestConfig.elt !== table || !hasCrossed) return;
  detail.shouldSwap = false;
  wasOvertaken = true;
});
