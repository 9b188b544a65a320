// The play screen: its sheet, the unit finder, and catching up with the game.

import "./device.js";
import { request, settled } from "./forms.js";
import { follow } from "./live.js";

const here = location.pathname;
const dialog = document.querySelector("dialog");
const byId = (id) => document.getElementById(id);
let asked = new Set();

async function catchUp(number) {
  // The reply to this device's own tap may be about to bring the same news.
  await settled();
  if (number === Number(byId("table").dataset.seen)) return;
  await request(`${here}/table`);
  const { source } = byId("sheet").dataset;
  if (dialog.open && source) await request(source, { unasked: true });
}

follow(`${here}/events`, {
  onEntry: (number) => catchUp(number).catch(() => (byId("offline").hidden = false)),
  onConnection: (connected) => (byId("offline").hidden = connected),
});

function filter(input) {
  const scope = input.closest("[data-filtered]");
  const words = input.value.toLowerCase().split(/\s+/);
  for (const tile of scope.querySelectorAll(".tile")) {
    const text = `${tile.textContent} ${tile.dataset.group ?? ""}`.toLowerCase();
    tile.hidden = !words.every((word) => text.includes(word));
  }
}

// Bring a new question into view; after this device's own tap, whatever came of it.
function attend(ownTap) {
  const prompts = [...document.querySelectorAll(".prompt")];
  const fresh = prompts.find((prompt) => !asked.has(prompt.id));
  asked = new Set(prompts.map((prompt) => prompt.id));
  if (ownTap && fresh) fresh.focus({ preventScroll: true });
  if (fresh && (ownTap || prompts.length === 1)) fresh.scrollIntoView({ block: "nearest" });
  else if (ownTap && !prompts.length) scrollTo({ top: 0 });
}

document.addEventListener("swapped", ({ detail: { ids, status, sent, unasked } }) => {
  if (ids.includes("table")) {
    const ownTap = sent || status === 409;
    if (ownTap) {
      dialog.close();
      for (const input of document.querySelectorAll("[data-filter]")) input.value = "";
    }
    attend(ownTap);
  } else if (ids.includes("sheet") && !unasked) {
    const moved = !dialog.open || !byId("sheet").contains(document.activeElement);
    if (!dialog.open) dialog.showModal();
    if (moved) byId("sheet-title").focus();
  }
  document.querySelectorAll("[data-filter]").forEach(filter);
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-filter]")) filter(target);
});

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-submit-when-full]") && form.checkValidity()) form.requestSubmit();
});

dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", () => dialog.open || byId("sheet").replaceChildren());
attend(false);
