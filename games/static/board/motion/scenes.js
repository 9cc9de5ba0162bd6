// Plays the steps that games/board/motion.py describes. It knows what they look like, and no rule.
import { cardPlaces, countUp, dealDisplay, flyCard, flyRewards, placeOf } from "./flights.js";
import { dropHouse, houseOf, routeOf, signOf, Trail } from "./roads.js";
import { drawVeils } from "./stage.js";

/** Return what the page's last update has told: how many actions the game has, and the last of them. */
export function readMotion() {
  const { count, steps, whole } = document.getElementById("motion").dataset;
  return { count: Number(count), steps: JSON.parse(steps), isWhole: whole !== undefined };
}

/** Call back after each update of a board, with where its cards lay before. */
export function onUpdate(board, callback) {
  let places = {};
  board.addEventListener("htmx:beforeSwap", ({ detail }) => detail.shouldSwap && (places = cardPlaces()));
  board.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== board) return;
    drawVeils();
    callback(places);
  });
}

const rowOf = (seat) => [`#player-${seat} .who`, `#player-${seat}`];
const handOf = (step, places) => places[`hand ${step.city}`] ?? placeOf(...rowOf(step.seat));

const SCENES = {
  async take({ stage, places }, step) {
    const from = places[`display ${step.city}`] ?? placeOf(...(step.city ? [] : ["#supply", "#display .supply"]), "#display");
    stage.sound("card");
    if (!step.own) return flyCard(stage, step.city, from, placeOf(...rowOf(step.seat)), { endScale: 0.55 });
    const added = [...document.querySelectorAll("#hand [data-city]")].find((card) => !places[`hand ${card.dataset.city}`]);
    const card = `#hand [data-city="${step.city ?? added?.dataset.city}"]`;
    if (added) stage.veil(card);
    await flyCard(stage, step.city, from, placeOf(card, "#hand"), { ms: 260 });
    stage.unveil(card);
    await stage.wait(110);
  },

  async play({ stage, places, trail }, step) {
    const ms = step.own ? 280 : 360;
    const from = step.own ? handOf(step, places) : placeOf(...rowOf(step.seat));
    flyCard(stage, step.city, from, placeOf(signOf(step.city)), { ms, endScale: 0.6 }).then(() => stage.sound("card"));
    await stage.wait(step.after.length > 1 ? ms - 180 : ms);
    await trail.reach(step.city, step.after);
  },

  async restart(set, step) {
    await set.trail.crumble();
    await SCENES.play(set, step);
  },

  async close({ stage, trail }, step) {
    stage.sound("close");
    await trail.drive(step.before, (city) => {
      if (!step.houses.includes(city)) return;
      dropHouse(stage, step.seat, city);
      stage.sound("house");
    });
    stage.animate(trail.group, { opacity: [1, 0] }, 300).then(() => trail.show([]));
    await flyRewards(stage, step);
    await countUp(stage, step.seat, step.gain);
  },

  discard({ stage, places }, step) {
    const from = step.own ? handOf(step, places) : placeOf(...rowOf(step.seat));
    stage.sound("card");
    return flyCard(stage, step.city, from, { x: from.x + 30, y: from.y + 50 }, { ms: 260, endScale: 0.2 });
  },

  refresh({ stage }) {
    stage.sound("card");
    return dealDisplay(stage);
  },

  end() {},
};

const ABOUT_MS = { take: 360, play: 640, restart: 1000, close: 2700, discard: 260, refresh: 430, end: 0 };
export const lengthOf = (steps) => steps.reduce((sum, step) => sum + ABOUT_MS[step.kind], 0);

/** Split steps into turns. */
export function turnsOf(steps) {
  const turns = [];
  for (const step of steps) {
    const last = turns.at(-1)?.[0];
    if (last?.seat === step.seat && last.round === step.round) turns.at(-1).push(step);
    else turns.push([step]);
  }
  return turns;
}

/**
 * Set the board back to before these steps, and return a function that plays one turn of them.
 * `places` says where the cards lay before the first step.
 */
export function prepare(stage, steps, places = {}) {
  const onRoute = (seat, some) => some.filter((step) => step.seat === seat && step.before);
  const isShown = (seat) => document.getElementById(`show-route-${seat}`)?.checked;
  const trails = new Map();
  for (const { seat, before, own, houses = [], gain = 0 } of steps) {
    stage.owed[seat] += gain;
    for (const city of houses) stage.veils.add(houseOf(seat, city));
    if (!before || trails.has(seat)) continue;
    trails.set(seat, new Trail(stage, seat, onRoute(seat, steps).at(-1).after));
    if (isShown(seat)) trails.get(seat).show(before);
    stage.veils.add(routeOf(seat));
    if (!own) stage.veils.add("#map-changes");
  }
  drawVeils();

  return async (turn, leastMs = 0) => {
    const { seat } = turn[0];
    const [first] = onRoute(seat, turn);
    const trail = trails.get(seat);
    const isPassing = first && !isShown(seat);
    const least = stage.wait(leastMs);
    if (first) trail.show(first.before);
    if (isPassing) stage.animate(trail.group, { opacity: [0, 1] }, 200);
    for (const step of turn) {
      await SCENES[step.kind]({ stage, trail, places: step === steps[0] ? places : {} }, step);
    }
    await least;
    if (!isPassing) return;
    await stage.animate(trail.group, { opacity: [1, 0] }, 200, { delay: 150 });
    trail.show([]);
  };
}
