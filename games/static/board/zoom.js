// An enlarged map opens on the viewer's route, or else on its middle.
document.addEventListener("change", ({ target }) => {
  if (target.id !== "map-zoom" || !target.checked) return;
  const frame = target.closest(".map-frame").querySelector(".map-window");
  const shown = [...frame.querySelectorAll(".route")].find((route) => route.getBoundingClientRect().width);
  const [goal, view] = [shown ?? frame.firstElementChild, frame].map((e) => e.getBoundingClientRect());
  frame.scrollBy(
    goal.left + goal.width / 2 - view.left - view.width / 2,
    goal.top + goal.height / 2 - view.top - view.height / 2,
  );
});
