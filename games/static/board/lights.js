// Cards and map are one thing: pointing at or focusing whatever names a city lights all that do.
(() => {
  let pointed = null;

  function light() {
    const focused = document.querySelector(":focus-visible")?.closest("[data-city]");
    const source = (pointed?.isConnected && pointed) || focused || document.querySelector(".bonus[open]");
    const cities = source?.dataset.city?.split(" ") ?? [];
    for (const element of document.querySelectorAll("[data-city]")) {
      element.classList.toggle("is-lit", element.dataset.city !== "" && cities.includes(element.dataset.city));
    }
  }

  // What lies in a closed drawer lights nothing.
  function putAway({ target, newState }) {
    if (!target.popover || newState !== "closed") return;
    target.querySelector(".bonus[open]")?.removeAttribute("open");
    if (target.contains(pointed)) pointed = null;
  }

  document.addEventListener("toggle", putAway, true);
  document.addEventListener("pointerover", (event) => {
    pointed = event.target.closest("[data-city]");
    light();
  });
  document.addEventListener("focusin", (event) => {
    if (event.target.matches(":focus-visible")) pointed = null;
    light();
  });
  for (const name of ["focusout", "toggle", "htmx:afterSwap"]) {
    document.addEventListener(name, light, true);
  }
})();
