// Steps through a recorded battle on its map.

const byId = (id) => document.getElementById(id);
const replays = JSON.parse(byId("replays").textContent);
const slider = byId("step");

function show() {
  const { maps, counters, steps } = replays[byId("replay").selectedIndex];
  slider.max = steps.length - 1;
  const step = steps[slider.valueAsNumber];
  const drawing = Object.assign(document.createElement("template"), { innerHTML: maps[step.map] });
  drawing.content.querySelector(".counters").innerHTML = step.counters.map((n) => counters[n]).join("");
  byId("map").replaceChildren(drawing.content);
  byId("when").textContent = `${step.stage}, step ${slider.valueAsNumber + 1} of ${steps.length}`;
  const item = (line) => Object.assign(document.createElement("li"), { textContent: line });
  byId("lines").replaceChildren(...step.lines.map(item));
}

byId("replay").addEventListener("change", show);
slider.addEventListener("input", show);
byId("back").addEventListener("click", () => show(slider.stepDown()));
byId("on").addEventListener("click", () => show(slider.stepUp()));
show();
