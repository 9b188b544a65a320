// The pages around a game: house rules that go together, and printing.

document.addEventListener("input", ({ target }) => {
  if (!target.checked || !target.dataset.suggests) return;
  const suggested = target.dataset.suggests.split(" ");
  for (const box of target.form.elements.house_rule) box.checked ||= suggested.includes(box.value);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (target.matches("input[readonly]")) target.select();
});
