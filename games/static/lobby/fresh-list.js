// A list of games is fetched again on coming back to its tab, and every minute while in sight.
function refresh() {
  if (!document.hidden) document.getElementById("games")?.dispatchEvent(new Event("stale"));
}

document.addEventListener("visibilitychange", refresh);
setInterval(refresh, 60_000);
