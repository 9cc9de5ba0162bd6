// Offers push at the moment when it makes sense: the player has ended a turn, and now waits for a person.
import { findState, panel, showState, whenAnswered } from "./push.js";

const DECLINED = "push-declined";
const CONFIRMATION_MS = 3000;

const isMyTurn = () => Boolean(document.querySelector("#turn.is-mine"));
let wasMyTurn = isMyTurn();

async function offer() {
  if (localStorage.getItem(DECLINED)) return;
  const state = await findState();
  showState(state);
  panel.hidden = isMyTurn() || !["off", "install"].includes(state);
}

function followTurn() {
  if (wasMyTurn === isMyTurn()) return;
  wasMyTurn = isMyTurn();
  panel.hidden = true;
  // Without an answer from the site there is no offer, until the next turn has ended.
  if (!wasMyTurn) offer().catch(() => {});
}

function decline() {
  panel.hidden = true;
  localStorage.setItem(DECLINED, "yes");
}

whenAnswered((state) => {
  if (state !== "on") return decline();
  showState(state);
  setTimeout(() => (panel.hidden = true), CONFIRMATION_MS);
});
panel.querySelector("[data-decline]").addEventListener("click", decline);
new MutationObserver(followTurn).observe(document.getElementById("table"), { subtree: true, childList: true, attributeFilter: ["class"] });
