// Asks for the bot's moves one by one, leaving time to read each.

import { request } from "./forms.js";

const GLANCE = 500; // milliseconds
const A_LINE = 350; // more for each line of the latest entry
const LONGEST = 3000;
const RETRY = 4000;
let timer;

function wait(delay) {
  clearTimeout(timer);
  const { botDue, seen } = document.getElementById("table").dataset;
  if (botDue === undefined) return;
  timer = setTimeout(async () => {
    const body = new URLSearchParams({ seen });
    await request(`${location.pathname}/bot`, { method: "POST", body, unasked: true }).catch(() => {});
    if (document.getElementById("table").dataset.seen === seen) wait(RETRY);
  }, delay);
}

function waitForReading() {
  const lines = document.querySelectorAll("#recent > :first-child .lines > *").length;
  wait(Math.min(GLANCE + A_LINE * lines, LONGEST) * Number(localStorage.botPace ?? 1));
}

document.addEventListener("swapped", ({ detail: { ids } }) => ids.includes("table") && waitForReading());
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-quick-bot]")) localStorage.botPace = target.checked ? 0.2 : 1;
});
document.addEventListener("swapped", () => {
  const toggle = document.querySelector("[data-quick-bot]");
  if (toggle) toggle.checked = Number(localStorage.botPace ?? 1) < 1;
});
waitForReading();
