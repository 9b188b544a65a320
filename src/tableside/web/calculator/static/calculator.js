// The odds calculator's pages. Each keeps its form in its address, and the browser is told not to
// put back what was picked, so that Back and Reload show a state together with its own odds.

import { toast } from "./forms.js";

let filling = new AbortController();

async function text(url, signal) {
  const response = await fetch(url, { signal, headers: { "X-Fragment": "yes" } });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

async function fillRow(grid, row, signal) {
  const empty = [...row.querySelectorAll("[data-column]")];
  while (empty.length) {
    const cells = empty.splice(0, Number(grid.dataset.atOnce));
    const columns = cells.map((cell) => `&column=${cell.dataset.column}`).join("");
    const found = await text(`${grid.dataset.cells}&row=${row.dataset.row}${columns}`, signal);
    const links = [...new DOMParser().parseFromString(found, "text/html").body.children];
    cells.forEach((cell, index) => cell.replaceChildren(links[index]));
  }
}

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
    for (const row of grid.querySelectorAll("[data-row]")) await fillRow(grid, row, signal);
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
