// What this device remembers about its player: a name for the log, and the last speed of play.

document.addEventListener("sending", ({ detail: body }) => {
  if (!body.has("tap") && !body.has("offer")) return;
  if (body.has("result")) body.set("speed", "record");
  if (body.has("speed")) localStorage.speed = body.get("speed");
  else body.set("speed", localStorage.speed ?? "app");
  body.set("player", localStorage.player ?? "");
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-player]")) localStorage.player = target.value;
  if (target.matches("[data-own-dice]")) localStorage.speed = target.checked ? "guided" : "app";
});

document.addEventListener("swapped", () => {
  const name = document.querySelector("[data-player]");
  if (!name || name === document.activeElement) return;
  name.value = localStorage.player ?? "";
  document.querySelector("[data-own-dice]").checked = (localStorage.speed ?? "app") !== "app";
});
