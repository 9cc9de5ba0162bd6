// The sounds that call a player: their turn has come, somebody has written, their time is running out.
import { allEnded } from "../board/motion/stage.js";
import { sound } from "./sounds.js";

const WARN_AT_SECONDS = [30, 10];

const isMyTurn = () => document.getElementById("turn").matches(".is-mine");
const chatMark = () => document.getElementById("chat-mark");

let wasMyTurn = isMyTurn();
let lastChat = chatMark()?.dataset.chat;
let clockTimers = [];

function watchClock() {
  clockTimers.forEach(clearTimeout);
  const left = isMyTurn() ? Number(document.getElementById("deadline")?.dataset.secondsLeft) : 0;
  clockTimers = WARN_AT_SECONDS.filter((at) => left >= at).map((at) => setTimeout(sound, (left - at) * 1000, "clock"));
}

export function soundAlerts() {
  // The bell follows the rivals' moves, unless a clock is running.
  const isTimed = document.querySelector("#deadline[data-seconds-left]");
  if (isMyTurn() && !wasMyTurn) Promise.resolve(isTimed || allEnded()).then(() => isMyTurn() && sound("turn"));
  wasMyTurn = isMyTurn();
  // The mark has a badge only for lines that others have written.
  if (chatMark()?.dataset.chat !== lastChat && chatMark()?.firstElementChild) sound("chat");
  lastChat = chatMark()?.dataset.chat;
  watchClock();
}

watchClock();
