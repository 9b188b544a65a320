// The map editor sends every stroke so far, so a slow reply loses none and undoing is dropping one.
function editStrokes(form, edit) {
  const input = form.elements.strokes;
  input.value = JSON.stringify(edit(JSON.parse(input.value)));
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("stroke", ({ target, detail }) => {
  const form = target.closest("form");
  editStrokes(form, (strokes) => [...strokes, [form.elements.brush.value, detail]]);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-undo-stroke]");
  if (button) editStrokes(button.form, (strokes) => strokes.slice(0, -1));
  const random = target.closest("[data-random]");
  // Its corners are its seed.
  const corner = () => [Math.random(), Math.random()];
  if (random) editStrokes(random.form, (strokes) => [...strokes, [random.dataset.random, [corner(), corner()]]]);
});
