// Saying that the player is looking at the table, and showing who else is.
// A player who is looking gets no notice, so a hidden or abandoned tab must not claim to be.
import { fetchInto, watch } from "./watch.js";

const LOOK_MS = 180_000;
const RENEW_MS = 60_000;

const line = () => document.getElementById("present");
const { topic, url } = line().dataset;

let touchedAt = Date.now();
/** Until when the site takes this page's player to be looking. */
let toldUntil = 0;
let expiry;

async function refresh() {
  const left = document.hidden ? 0 : Math.floor((touchedAt + LOOK_MS - Date.now()) / 1000);
  if (left <= 0) return fetchInto(line(), url, { swap: "outerHTML" });
  toldUntil = touchedAt + LOOK_MS;
  clearTimeout(expiry);
  expiry = setTimeout(leave, toldUntil - Date.now());
  const isAnswered = await fetchInto(line(), `${url}?looking=${left}`, { swap: "outerHTML" });
  // If the player has left meanwhile, the site may have heard of that first.
  if (!toldUntil) sayLeft();
  return isAnswered;
}

const sayLeft = () => fetch(`${url}?looking=0`, { keepalive: true, redirect: "manual" }).catch(() => {});

function leave() {
  clearTimeout(expiry);
  if (!toldUntil) return;
  toldUntil = 0;
  sayLeft();
}

function noteTouch() {
  touchedAt = Date.now();
  if (document.hidden || toldUntil > touchedAt + LOOK_MS - RENEW_MS) return;
  toldUntil = touchedAt + LOOK_MS;
  watcher.nudge();
}

const watcher = watch(topic, refresh, { pollSeconds: () => 20, whileHidden: false });
watcher.nudge();

for (const name of ["pointerdown", "pointermove", "keydown", "wheel"]) addEventListener(name, noteTouch, { passive: true });
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : noteTouch()));
addEventListener("pagehide", leave);
