// Reworks the odds after the menus are redrawn, apart from them, so that a menu never waits.

import { showMarkedError } from "./fields.js";
import { toast } from "./forms.js";
import { morph } from "./morph.js";

const PAUSE = 250;
const form = document.querySelector("[data-odds]");
const panel = () => document.getElementById("calculator");
let working = new AbortController();
let timer;

async function rework({ signal }) {
  const body = new URLSearchParams(new FormData(form));
  try {
    const headers = { "X-Fragment": "yes" };
    const response = await fetch(form.dataset.odds, { method: "POST", body, headers, signal });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    const reply = document.createElement("template");
    reply.innerHTML = text;
    morph(panel(), reply.content.getElementById("calculator"));
    showMarkedError();
  } catch (error) {
    if (!signal.aborted) toast(error.message);
  }
}

function cancelRework() {
  working.abort();
  clearTimeout(timer);
  panel().ariaBusy = "true";
}

form.addEventListener("sending", cancelRework);

document.addEventListener("swapped", () => {
  cancelRework();
  timer = setTimeout(rework, PAUSE, (working = new AbortController()));
});
