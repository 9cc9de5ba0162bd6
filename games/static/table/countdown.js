// The time left in a live game, counted from what the server said was left.

const NEAR_SECONDS = 30;
let timer;

export function startCountdown() {
  clearInterval(timer);
  const deadline = document.querySelector("#deadline[data-seconds-left]");
  if (!deadline) return;
  const end = Date.now() + deadline.dataset.secondsLeft * 1000;
  const show = () => {
    const left = Math.max(0, Math.round((end - Date.now()) / 1000));
    deadline.lastElementChild.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    deadline.classList.toggle("is-near", left <= NEAR_SECONDS);
  };
  show();
  timer = setInterval(show, 500);
}
