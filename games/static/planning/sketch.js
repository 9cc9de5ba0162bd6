// A tap on a city presses its button below the map: it adds the city, or rubs out an end.
document.addEventListener("click", ({ target }) => {
  const city = target.closest?.("#sketch .map .city")?.dataset.city;
  if (!city) return;
  const buttons = ["right", "left", "remove"].map((step) => document.getElementById(`${step}-${city}`));
  buttons.find(Boolean)?.click();
});
