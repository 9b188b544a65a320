// Keeps a running playtest's progress up to date.

import { request } from "./forms.js";

async function poll() {
  const url = document.getElementById("progress").dataset.poll;
  if (!url) return;
  await request(url).catch(() => {});
  setTimeout(poll, 1000);
}

poll();
