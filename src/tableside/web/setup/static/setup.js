// The pages around a game: house rules that go together, pages gone stale, and printing.

const switches = () => document.querySelectorAll("[name=house_rule]");

// A rule that a list needs has a second switch, under that list.
function mirror({ value, checked }) {
  for (const box of switches()) if (box.value === value) box.checked = checked;
}

document.addEventListener("input", ({ target }) => {
  if (target.name !== "house_rule") return;
  mirror(target);
  const suggested = (target.checked && target.dataset.suggests?.split(" ")) || [];
  for (const value of suggested) mirror({ value, checked: true });
});

document.addEventListener("swapped", () => document.querySelectorAll("[data-offered]").forEach(mirror));

// Going back shows a page as it was before it was saved, where undoing that edit would be no change.
addEventListener("pageshow", ({ persisted }) => {
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (cameBack && document.querySelector("[data-reload-on-back]")) location.reload();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (target.matches("input[readonly]")) target.select();
});

// The map and the players are picked only for a game on screen, and what a map settles is not sent.
function showWhere() {
  const onScreen = document.querySelector("[name=where]:checked")?.value === "screen";
  for (const each of document.querySelectorAll("[data-on-screen]")) each.hidden = !onScreen;
  for (const each of document.querySelectorAll("[data-at-table]")) each.hidden = each.disabled = onScreen;
}

document.addEventListener("change", showWhere);
addEventListener("pageshow", showWhere);
showWhere();
