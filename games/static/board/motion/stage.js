// A stage holds one run of animations, and all that they have put on the page.
//
// The page always holds the true position. A stage only lays things over it, and veils what it has
// yet to bring in. So it can end at any moment, and an update can arrive in the middle of it.

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const overlay = document.getElementById("stage");

const stages = new Set();

export class Stage {
  /** How many times faster than written it plays. */
  pace = 1;
  /** Points that a seat has on the page, but has not yet been seen to win. */
  owed = [0, 0, 0, 0];
  veils = new Set();
  #animations = [];
  #props = [];
  #resolve;
  ended = new Promise((resolve) => (this.#resolve = resolve));

  constructor(sound = () => {}) {
    this.sound = sound;
    stages.add(this);
  }

  /** Resolve when the animation has run. If the stage ends first, whoever waits is left waiting. */
  animate(element, keyframes, ms, { delay = 0, ...options } = {}) {
    return new Promise((resolve) => {
      if (!stages.has(this)) return;
      if (!element) return resolve();
      const timing = { duration: ms / this.pace, delay: delay / this.pace, easing: "ease-out", fill: "backwards" };
      const animation = element.animate(keyframes, { ...timing, ...options });
      animation.onfinish = resolve;
      this.#animations.push(animation);
    });
  }

  wait(ms) {
    return this.animate(overlay, [], ms);
  }

  /** Put an element on the page until the stage ends. */
  add(parent, element) {
    if (stages.has(this)) parent.append(element);
    this.#props.push(element);
    return element;
  }

  async fadeOut(element, ms = 200) {
    await this.animate(element, { opacity: 0 }, ms, { fill: "forwards" });
    element?.remove();
  }

  /** Make what a selector matches invisible. It keeps its place, and can still be pressed or read out. */
  veil(selector) {
    this.veils.add(selector);
    drawVeils();
  }

  unveil(selector) {
    this.veils.delete(selector);
    drawVeils();
  }

  /** Play an async function, and end after it. */
  play(scene) {
    // A scene measures the page, so it waits for the frame in which the browser lays that out anyway.
    requestAnimationFrame(() => stages.has(this) && scene().finally(() => this.end()));
    return this;
  }

  end() {
    if (!stages.delete(this)) return;
    for (const animation of this.#animations) animation.cancel();
    for (const prop of this.#props) prop.remove();
    drawVeils();
    this.#resolve();
  }
}

export const running = () => [...stages];
export const allEnded = () => Promise.all(running().map((stage) => stage.ended));
export const endAll = () => running().forEach((stage) => stage.end());

export const signed = (points) => String(points).replace("-", "−");

/** Cover a number with another, or with null uncover it. The page's own text stays as it is. */
export function cover(element, points) {
  if (points === null) delete element.dataset.cover;
  else element.dataset.cover = signed(points);
}

/** Bring the veils and the scores up to date. An update of the page wipes both, so call it after one. */
export function drawVeils() {
  const selectors = running().flatMap((stage) => [...stage.veils]);
  const veiled = new Set(selectors.length ? document.querySelectorAll(selectors.join()) : []);
  for (const element of [...document.querySelectorAll(".is-veiled"), ...veiled]) {
    element.classList.toggle("is-veiled", veiled.has(element));
  }
  for (const seat of [0, 1, 2, 3]) {
    const owed = running().reduce((sum, stage) => sum + stage.owed[seat], 0);
    for (const score of document.querySelectorAll(`#player-${seat} .points`)) {
      cover(score, owed ? Number(score.textContent.replace("−", "-").match(/-?\d+/)) - owed : null);
    }
  }
}

export function element(className, text = "") {
  return Object.assign(document.createElement("div"), { className, textContent: text });
}

export const prop = (selector) => document.getElementById("props").content.querySelector(selector).cloneNode(true);

calm.addEventListener("change", endAll);
