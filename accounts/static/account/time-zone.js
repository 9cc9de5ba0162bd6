// Puts the device's time zone into a form: at once, or when the user asks for it.
const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

function accepts(field) {
  return !field.options || [...field.options].some((option) => option.value === deviceZone);
}

for (const field of document.querySelectorAll("[data-device-zone] [name=time_zone]")) {
  if (accepts(field)) field.value = deviceZone;
}

// A form that has joined the page since then gets it when it is sent.
addEventListener("submit", ({ target }) => {
  const field = target.querySelector("[data-device-zone] [name=time_zone]");
  if (field?.type === "hidden") field.value = deviceZone;
});

for (const button of document.querySelectorAll("[data-offer-device-zone]")) {
  const field = button.form.elements.time_zone;
  button.parentElement.hidden = !accepts(field) || field.value === deviceZone;
  button.addEventListener("click", () => {
    field.value = deviceZone;
    field.focus();
    button.parentElement.hidden = true;
  });
}
