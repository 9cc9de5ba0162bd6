// Decides what the table plays out, and when: my steps at once, the rivals' in order, and the end.
import { cities, ripple } from "../board/motion/roads.js";
import { lengthOf, onUpdate, prepare, readMotion, turnsOf } from "../board/motion/scenes.js";
import { allEnded, calm, element, endAll, running, Stage } from "../board/motion/stage.js";
import { soundAlerts } from "./alerts.js";
import { prepareFinale } from "./finale.js";
import { sound } from "./sounds.js";

const READING_MS = 1700;
const GLANCE_MS = 500;
const GAMES_REMEMBERED = 100;
/** If more than this is waiting to be played, it is played faster. */
const LONGEST_MS = 5500;
/** A tab that comes back into view fetches what it has missed. */
const COMING_BACK_MS = 3000;

const table = document.getElementById("table");
const frame = table.querySelector(".map-frame");
const again = document.getElementById("watch-again");
const hasWinner = () => Boolean(document.querySelector("#score-sheet[data-won]"));

/** The stages that a tap ends, each with about how long it would take. */
const skippable = new Map();
/** The rivals' latest steps, the sentence for each turn, and the number of my own last step before the end. */
let news = { steps: [], sentences: new Map(), after: 0 };
let known = { count: 0, hasWinner: false };
let cameBackAt = -Infinity;

// This device remembers how far it has shown each game, so that a reload does not play it all again.
const remembered = () => JSON.parse(localStorage.getItem("shown")) ?? {};

function remember() {
  const others = Object.entries(remembered()).filter(([game]) => game !== location.pathname);
  const kept = [...others.slice(1 - GAMES_REMEMBERED), [location.pathname, known]];
  localStorage.setItem("shown", JSON.stringify(Object.fromEntries(kept)));
}

const turnName = ({ seat, round }) => `${seat} ${round}`;

function read() {
  const { count, steps, isWhole } = readMotion();
  known = { count, hasWinner: hasWinner() };
  if (isWhole) {
    const told = steps.filter((step) => !step.own);
    const lines = document.querySelectorAll("#news li");
    // Once the game is over, the log has taken the place of the news.
    const lineOf = ({ seat, round }, n) => lines[n] ?? document.querySelector(`#round-${round} .seat-${seat}`);
    const sentences = new Map(turnsOf(told).map(([step], n) => [turnName(step), lineOf(step, n)?.cloneNode(true)]));
    news = { steps: told, sentences, after: (known.hasWinner && steps.findLast((step) => step.own)?.number) || 0 };
  }
  again.hidden = calm.matches || !(known.hasWinner || document.querySelector("#news li"));
  return steps;
}

/** Show a turn's sentence over that half of the map in which less happens. */
function caption(stage, turn, sentence, isRecap) {
  if (!sentence) return null;
  const heights = turn.flatMap((step) => [...(step.before ?? []), ...(step.after ?? [])]).map((city) => cities[city].at[1]);
  const isHigh = heights.length && Math.min(...heights) + Math.max(...heights) > 720;
  const box = element(`map-caption seat-${turn[0].seat}${isHigh ? " is-high" : ""}`);
  box.ariaHidden = true;
  box.append(...sentence.cloneNode(true).childNodes);
  if (isRecap) box.dataset.hint = again.dataset.hint;
  return stage.add(frame, box);
}

/** Open a stage that a tap ends. `prepareOn` sets it, and returns what to play after all earlier stages. */
function enqueue(ms, prepareOn) {
  const earlier = allEnded();
  const stage = new Stage(sound);
  const scene = prepareOn(stage);
  skippable.set(stage, ms);
  stage.ended.then(() => skippable.delete(stage));
  const waiting = [...skippable.values()].reduce((sum, each) => sum + each);
  for (const [each, length] of skippable) if (length) each.pace = Math.max(waiting / LONGEST_MS, 1);
  return stage.play(() => earlier.then(scene));
}

function playRivals(steps, { places, isRecap = false }) {
  if (steps.every((step) => step.kind === "end")) return;
  const { sentences } = news;
  const leastMs = isRecap ? READING_MS : GLANCE_MS;
  const ms = turnsOf(steps).reduce((sum, turn) => sum + Math.max(lengthOf(turn), leastMs), 0);
  enqueue(ms, (stage) => {
    const playTurn = prepare(stage, steps, places);
    // A recap shows the past, so the map offers no card, and a tap on it only skips.
    if (isRecap) stage.add(frame, element("map-shield"));
    if (isRecap) stage.veil("#map-pieces :is(.ring, .maybe)");
    return async () => {
      if (isRecap) await stage.wait(250);
      for (const turn of turnsOf(steps)) {
        const box = caption(stage, turn, sentences.get(turnName(turn[0])), isRecap);
        await playTurn(turn, leastMs);
        box?.remove();
      }
    };
  });
}

function playOwn(steps, places) {
  if (!steps.length) return;
  const stage = new Stage(sound);
  const playTurn = prepare(stage, steps, places);
  stage.play(() => playTurn(steps));
}

const playFinale = () => enqueue(0, prepareFinale);

/** Play what this device has not yet shown, on opening the page or coming back to its tab. */
function catchUp() {
  if (document.hidden) return endAll();
  const shown = remembered()[location.pathname] ?? { count: 0 };
  remember();
  if (calm.matches) return;
  // Whoever looks up a finished game wants its result. Whoever was following it sees how it ended.
  const isLookingUp = known.hasWinner && !shown.count;
  const missed = news.steps.filter((step) => step.number > Math.max(shown.count, news.after));
  if (!isLookingUp) playRivals(missed, { isRecap: true });
  if (known.hasWinner && !shown.hasWinner) playFinale();
}

function soundWithoutMotion(steps, hasEnded) {
  if (hasEnded) sound("win");
  else if (steps.some((step) => step.kind === "close")) sound("close");
  else if (steps.some((step) => step.kind !== "end")) sound("card");
}

function showUpdate(places) {
  const before = known;
  const steps = read().filter((step) => step.number > before.count);
  const hasEnded = known.hasWinner && !before.hasWinner;
  if (document.hidden) return;
  remember();
  if (calm.matches) return soundWithoutMotion(steps, hasEnded);
  const isRecap = performance.now() - cameBackAt < COMING_BACK_MS && steps.length > 1 && !known.hasWinner;
  // A move has been undone.
  if (known.count < before.count) endAll();
  playOwn(steps.filter((step) => step.own && step.number === known.count), places);
  playRivals(steps.filter((step) => !step.own), { places: running().length ? {} : places, isRecap });
  if (hasEnded) playFinale();
}

function skip() {
  for (const stage of skippable.keys()) stage.end();
}

onUpdate(table, (places) => {
  showUpdate(places);
  soundAlerts();
});

// These only listen: the press goes on to whatever it was meant for.
addEventListener("click", ({ target }) => again.contains(target) || skip(), true);
addEventListener("keydown", ({ key }) => key === "Escape" && skip());

table.addEventListener("htmx:beforeSend", ({ detail }) => {
  const city = detail.requestConfig.triggeringEvent?.submitter?.dataset.city;
  if (!city || calm.matches) return;
  const stage = new Stage();
  stage.play(() => ripple(stage, city, ""));
});

again.addEventListener("click", () => {
  endAll();
  if (known.hasWinner) playFinale();
  else playRivals(news.steps, { isRecap: true });
});

document.addEventListener("visibilitychange", () => {
  cameBackAt = performance.now();
  catchUp();
});
frame.append(again);
read();
// In a task of its own, once the page has been drawn.
requestAnimationFrame(() => setTimeout(catchUp));
