// The play screen: what a reply shows, the unit finder, and catching up with the game.

import "./bot.js";
import "./device.js";
import { request, settled, submit, swap, toast } from "./forms.js";
import { follow } from "./live.js";
import "./plan.js";
import * as sheet from "./sheet.js";

const here = location.pathname;
const byId = (id) => document.getElementById(id);
let asked = new Set(); // the questions already on the screen
let stamp; // of the action that this device last had a hand in

async function catchUp(number, table) {
  // The reply to this device's own tap may be about to bring the same news.
  const queue = settled();
  await queue;
  const seen = Number(byId("table").dataset.seen);
  if (table ? number <= seen : number === seen) return;
  // Behind a request under way, whose reply might be older than this news, ask afresh.
  if (table && queue === settled()) swap(table);
  else await request(`${here}/table`);
  const { source } = byId("sheet").dataset;
  if (sheet.isOpen() && source) await request(source, { unasked: true });
}

follow(`${here}/events`, {
  onEntry: (...news) => catchUp(...news).catch(() => (byId("offline").hidden = false)),
  onRematch: () => byId("rematch") || request(`${here}/table`).catch(() => {}),
  onConnection: (connected) => (byId("offline").hidden = connected),
});

// So that "kubel" finds the Kübelwagen.
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filter(input) {
  const scope = input.closest("[data-filtered]");
  const words = plain(input.value).split(/\s+/);
  for (const tile of scope.querySelectorAll(".tile")) {
    const text = plain(`${tile.textContent} ${tile.dataset.group ?? ""}`);
    tile.hidden = !words.every((word) => text.includes(word));
  }
  for (const part of scope.querySelectorAll(".side, .group")) {
    part.hidden = Boolean(input.value) && !part.querySelector(".tile:not([hidden])");
  }
  scope.classList.toggle("searching", Boolean(input.value));
}

// After this device's own tap, show what came of it: the next question, or the outcome.
function showOutcome() {
  const prompts = [...document.querySelectorAll(".prompt")];
  const own = prompts.filter((prompt) => prompt.elements.stamp.value === stamp);
  const next = own.find((prompt) => !asked.has(prompt.id)) ?? own[0];
  next?.focus({ preventScroll: true });
  if (next) return next.scrollIntoView({ block: "nearest" });
  scrollTo({ top: 0 });
  const open = [...document.querySelectorAll(".open-action")];
  const waiting = open.find((action) => action.dataset.stamp === stamp);
  if (byId("to-do") || byId("result") || document.querySelector(".on-screen")) return;
  const end = waiting ?? byId("recent").firstElementChild;
  (end?.querySelector(".lines > :last-child") ?? end)?.scrollIntoView({ block: "nearest" });
}

// Only a choice that is this side's to make is worth interrupting a player for.
function showChoice() {
  const choice = [...document.querySelectorAll(".choice-prompt")].find(({ id }) => !asked.has(id));
  choice?.scrollIntoView({ block: "nearest" });
  if (choice && sheet.isOpen()) toast(`Waiting for you: ${choice.ariaLabel}`);
}

document.addEventListener("sending", ({ detail: body }) => (stamp = body.get("stamp") ?? stamp));

document.addEventListener("swapped", ({ detail: { ids, status, sent, unasked } }) => {
  if (ids.includes("table")) {
    if ((sent && !unasked) || status === 409) {
      sheet.close();
      for (const input of document.querySelectorAll("[data-filter]")) input.value = "";
      showOutcome();
    } else {
      showChoice();
    }
    asked = new Set([...document.querySelectorAll(".prompt")].map(({ id }) => id));
  } else if (ids.includes("sheet") && !unasked) {
    const moved = !sheet.isOpen() || !byId("sheet").contains(document.activeElement);
    sheet.open();
    if (moved) byId("sheet-title").focus();
  }
  document.querySelectorAll("[data-filter]").forEach(filter);
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-filter]")) return;
  filter(target);
  target.closest("#units")?.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-filter]")) return;
  event.preventDefault();
  event.target.closest("[data-filtered]").querySelector(".tile:enabled:not([hidden])")?.click();
});

// The finder sticks under the status bar, whose height follows its words.
const sticking = new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--status", `${target.offsetHeight}px`);
});
sticking.observe(byId("status"));

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-submit-when-full]:valid")) submit(form);
});

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-open-unit]")?.value;
  [...document.querySelectorAll("#units .tile")].find(({ value }) => value === name)?.click();
});

sheet.dialog.addEventListener("click", ({ target }) => {
  byId(target.closest("[data-shows]")?.dataset.shows)?.scrollIntoView();
});
document.querySelector(".prompt")?.scrollIntoView({ block: "nearest" });
