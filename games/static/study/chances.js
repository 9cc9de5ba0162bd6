// The chart of chances, as a way to move about a game.

/** Tie a chart to positions: a press calls `onPick`, and the returned function moves its cursor. */
export function attachChart(onPick) {
  const panel = document.querySelector(".chances");
  if (!panel) return () => {};
  const plot = panel.querySelector(".chart > svg");
  const cursor = plot.querySelector(".cursor");
  const [from, to] = [Number(panel.dataset.from), Number(panel.dataset.to)];

  plot.classList.add("is-pressable");
  plot.addEventListener("click", ({ clientX, target }) => {
    const { left, width } = plot.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    onPick(Number(target.dataset.leadsTo ?? Math.round(from + share * (to - from))));
  });

  return (at) => {
    const x = `${(100 * Math.max(at - from, 0)) / Math.max(to - from, 1)}%`;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x);
  };
}
