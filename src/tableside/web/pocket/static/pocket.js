// What each page of the pocket edition does for the service worker: keeps it awake, lends it a
// web worker for playtests, and shows its notices.

import { ask } from "./ask.js";

const AWAKE = 10000; // a browser stops a service worker after thirty idle seconds
const NEARLY_FULL = 20e6; // bytes left
const { serviceWorker, storage, locks } = navigator;
const service = (...question) => ask(serviceWorker.controller, ...question);
let edited = false;

function show(id) {
  document.getElementById(id)?.removeAttribute("hidden");
}

async function check() {
  const { updateIsWaiting, hasTask } = await service("status");
  if (updateIsWaiting) show("update-waiting");
  if (hasTask) await locks.request(serviceWorker.controller.scriptURL, { ifAvailable: true }, playBattles);
}

// One page at a time does this. If it closes, the next takes over.
async function playBattles(lock) {
  if (!lock) return;
  const release = await service("release");
  const script = release.files.find(({ path }) => path.endsWith("/battles.js"));
  const worker = new Worker(release.scope + script.path, { type: "module" });
  const failed = new Promise((resolve) => (worker.onerror = () => resolve(new Uint8Array())));
  try {
    for (let task = await service("task"); task; ) {
      task = await service("task", await Promise.race([ask(worker, "perform", { release, task }, Infinity), failed]));
    }
  } finally {
    worker.terminate();
  }
}

async function checkStorage() {
  const { quota, usage } = (await storage.estimate?.()) ?? {};
  if (quota - usage < NEARLY_FULL) show("nearly-full");
  // Firefox asks the player first, who may never answer, so the note stands until then.
  if (await storage.persisted()) return;
  show("not-kept");
  document.getElementById("not-kept").hidden = await storage.persist();
}

const keepAwake = () => document.hidden || check().catch(console.warn);
keepAwake();
setInterval(keepAwake, AWAKE);
document.addEventListener("visibilitychange", keepAwake);
if (document.getElementById("not-kept")) checkStorage();

serviceWorker.onmessage = ({ data }) => data.updateIsWaiting && show("update-waiting");
// A new version has taken over. A page that has been typed in keeps its text until it is sent.
document.addEventListener("input", () => (edited = true));
serviceWorker.addEventListener("controllerchange", () => edited || location.reload());

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-update-now]")) return;
  Object.assign(target, { disabled: true, textContent: "Updating…" });
  await service("update-now");
  await (await serviceWorker.ready).update().catch(() => {
    Object.assign(target, { disabled: false, textContent: "No connection. Try again" });
  });
});
