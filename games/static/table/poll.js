// Asking the server for news: often while somebody is watching, seldom while nobody is.

const HIDDEN_SECONDS = 30;
const IDLE_SECONDS = 10;
const RETRY_SECONDS = 3;
const IDLE_AFTER = 3 * 60_000;
const TELL_LOOKING_EVERY = 20_000;

const table = document.getElementById("table");
const turn = () => document.getElementById("turn").dataset;

let timer;
let isAsking = false;
let isOffline = false;
let lastInput = Date.now();
let toldLooking = 0;

const isIdle = () => Date.now() - lastInput > IDLE_AFTER;

function pause() {
  if (document.hidden) return HIDDEN_SECONDS;
  if (isOffline) return RETRY_SECONDS;
  return isIdle() ? IDLE_SECONDS : Number(turn().seconds);
}

export function schedulePoll() {
  clearTimeout(timer);
  if (turn().seconds) timer = setTimeout(poll, pause() * 1000);
}

function query() {
  const values = new URLSearchParams({ revision: turn().revision });
  if (turn().plan) values.set("plan", turn().plan);
  if (!("seated" in table.dataset)) return values;
  values.set("seated", "1");
  // A player who is looking gets no mail, so a hidden or abandoned tab must not claim to be.
  if (!document.hidden && !isIdle() && Date.now() - toldLooking > TELL_LOOKING_EVERY) {
    values.set("looking", "1");
    toldLooking = Date.now();
  }
  return values;
}

export async function poll() {
  if (isAsking || !turn().seconds) return;
  isAsking = true;
  const request = { source: table, target: table, swap: "parts" };
  // A failure is dealt with below, where its status is known.
  await htmx.ajax("GET", `${table.dataset.poll}?${query()}`, request).catch(() => {});
  isAsking = false;
  schedulePoll();
}

table.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt !== table) return;
  isOffline = !detail.xhr.status || detail.xhr.status >= 500;
  document.getElementById("offline").hidden = !isOffline;
});

for (const name of ["pointerdown", "pointermove", "keydown", "wheel"]) {
  const noteInput = () => {
    const wasIdle = isIdle();
    lastInput = Date.now();
    if (wasIdle) poll();
  };
  addEventListener(name, noteInput, { passive: true });
}
document.addEventListener("visibilitychange", () => (document.hidden ? schedulePoll() : poll()));
addEventListener("online", poll);
addEventListener("pageshow", (event) => event.persisted && poll());
