// Giving orders on the map: tap a unit, then drag it or tap a place or an enemy.

import { request } from "./forms.js";
import { centreOf, shape } from "./maps.js";

const byId = (id) => document.getElementById(id);
const theMap = () => byId("map")?.querySelector(".sheet-map");
let dropped = false; // whether the plan that is on its way was asked for by dragging

function ask(unit, to = "") {
  const query = new URLSearchParams({ unit, to });
  return request(`${location.pathname}/plan?${query}`, { unasked: true }).catch(() => {});
}

function canGoTo(place) {
  const { moves } = byId("plan").dataset;
  return moves !== undefined && (!moves || moves.split(" ").includes(place));
}

function drawPlan() {
  const [map, plan] = [theMap(), byId("plan")];
  if (!map?.view) return;
  const [under, over] = [...(byId("overlay")?.children ?? [])].map((layer) => layer.cloneNode(true));
  map.querySelector(".overlay").replaceChildren(...(under?.children ?? lastShot(map)));
  map.querySelector(".overlay-top").replaceChildren(...(over?.children ?? []));
  for (const each of map.counters) each.classList.toggle("picked", each.dataset.name === plan.dataset.unit);
  const [counter, destination] = [map.counterNamed(plan.dataset.unit), map.querySelector(".destination")];
  if (!(counter && destination)) return;
  const ghost = counter.cloneNode(true);
  ghost.removeAttribute("transform");
  ghost.classList.add("ghost");
  destination.append(ghost);
}

// The units that the latest action named, as points of the drawing.
function involved(map) {
  const { actor, target } = byId("map").dataset;
  return [actor, target].map((name) => map.counterNamed(name)).filter(Boolean).map(centreOf);
}

// Shows the latest action, and a unit that the player may move if none would be in view.
function follow(map) {
  map.bringIntoView(involved(map));
  const isOurs = (counter) => byId("map").dataset.movable?.includes(counter.dataset.side);
  const ready = map.counters.filter((each) => each.classList.contains("ready") && isOurs(each)).map(centreOf);
  if (ready.length && !ready.some((at) => map.inView(at))) map.bringIntoView([...involved(map), ready[0]]);
}

function lastShot(map) {
  const [from, to] = involved(map);
  return to ? [shape("path", { class: "shot", d: `M${from} ${to}` })] : [];
}

document.addEventListener("map-tapped", ({ target, detail: { name, place } }) => {
  if (target !== theMap()) return;
  const plan = byId("plan");
  const aim = [...plan.querySelectorAll(".aim")].find((each) => each.dataset.target === name);
  if (aim?.querySelector("button")) aim.querySelector("button").click();
  else if (name) ask(name);
  else if (canGoTo(place)) ask(plan.dataset.unit, place);
});

document.addEventListener("counter-lifted", ({ detail: { name } }) => {
  if (byId("plan").dataset.unit !== name) ask(name);
});

document.addEventListener("counter-dropped", ({ detail: { name, place } }) => {
  dropped = true;
  ask(name, place);
});

document.addEventListener("swapped", ({ detail: { ids } }) => {
  if (!byId("plan") || !ids.some((id) => id === "table" || id === "plan")) return;
  drawPlan();
  const [map, plan] = [theMap(), byId("plan")];
  if (!map?.view) return;
  if (ids.includes("table")) return follow(map);
  if (map.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
  if (plan.querySelector(".suggestion")) {
    const shown = [map.counterNamed(plan.dataset.unit), map.querySelector(".destination")];
    map.bringIntoView(shown.filter(Boolean).map(centreOf));
    plan.querySelector("button").focus({ preventScroll: true });
  }
  if (!plan.querySelector(".moves, .note")) return;
  // While the sides set up, a drop needs no second thought.
  if (dropped && "atOnce" in plan.dataset) plan.querySelector(".moves button").click();
  dropped = false;
});

if (byId("plan")) drawPlan();
