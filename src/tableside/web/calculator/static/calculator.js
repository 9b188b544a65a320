// The odds calculator's pages. Each keeps its form in its address, and the browser is told not to
// put back what was picked, so that Back and Reload show a state together with its own odds.

import { toast } from "./forms.js";

let filling = new AbortController();

async function text(url, signal) {
  const response = await fetch(url, { signal, headers: { "X-Fragment": "yes" } });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

// A cell at a time, so that the server is never long away from its games.
async function fill(address) {
  filling.abort();
  const { signal } = (filling = new AbortController());
  try {
    if (address) {
      history.replaceState(null, "", address);
      const fresh = new DOMParser().parseFromString(await text(address, signal), "text/html");
      document.getElementById("matchups").replaceWith(fresh.getElementById("matchups"));
    }
    const grid = document.getElementById("matchups");
    grid.ariaBusy = "true";
    for (const cell of grid.querySelectorAll("[data-cell]")) {
      cell.innerHTML = await text(`${grid.dataset.cells}&${cell.dataset.cell}`, signal);
    }
    grid.ariaBusy = "false";
  } catch (error) {
    if (!signal.aborted) toast(error.message);
  }
}

const form = document.querySelector("[data-grid]");
if (form) {
  form.addEventListener("change", () => fill(`?${new URLSearchParams(new FormData(form))}`));
  addEventListener("pageshow", ({ persisted }) => persisted && fill(location.href));
  fill();
}

document.querySelector("[data-matchup]")?.addEventListener("sending", ({ detail: body }) => {
  history.replaceState(null, "", `?${body}`);
});
