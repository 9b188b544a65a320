// Sends forms marked data-send without leaving the page, so that a mistake loses nothing typed.
// The reply is a redirect, a problem in plain text, or elements that replace those with their ids.

import { morph } from "./morph.js";

const RETRIES = [300, 1000, 2000, 4000];
const PATIENCE = 20000;
const LEAVING = 5000; // a download, or a load that is stopped, never leaves the page
let queue = Promise.resolve();
let toastTimer;

export function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.hidePopover?.();
  if (text) box.showPopover?.();
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, 4000 + 60 * text.length, "");
}

async function fetchPatiently(url, options, delays) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE);
  try {
    const { signal } = waiting;
    return await fetch(url, { ...options, signal, headers: { "X-Fragment": "yes" } });
  } catch (error) {
    if (!delays.length) throw error;
    await new Promise((resolve) => setTimeout(resolve, delays[0]));
    return fetchPatiently(url, options, delays.slice(1));
  }
}

// Puts each element in the place of the one with its id.
export function swap(html, detail = {}) {
  const reply = document.createElement("template");
  reply.innerHTML = html;
  const ids = [...reply.content.children].map(({ id }) => id);
  for (const fresh of [...reply.content.children]) {
    const old = document.getElementById(fresh.id);
    if (fresh.id === "toast") toast(fresh.textContent);
    else if (old) morph(old, fresh);
  }
  document.dispatchEvent(new CustomEvent("swapped", { detail: { ...detail, ids } }));
}

// Stays pending while the next page loads, so that the form stays busy and is not sent twice.
function leaveFor(destination) {
  location.assign(destination);
  return new Promise((resolve) => {
    for (const type of ["pagehide", "hashchange"]) addEventListener(type, resolve, { once: true });
    setTimeout(resolve, LEAVING);
  });
}

async function exchange(url, options, delays) {
  const response = await fetchPatiently(url, options, delays);
  const text = await response.text();
  const { method, unasked, form } = options;
  // A listener that shows the reply itself cancels this event.
  const detail = { response, text, unasked };
  const replied = new CustomEvent("replied", { bubbles: true, cancelable: true, detail });
  const unclaimed = form?.dispatchEvent(replied) ?? true;
  const destination = response.headers.get("X-Go-To");
  if (destination) return leaveFor(destination);
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html");
  if (!isHtml && unclaimed) toast(text);
  swap(isHtml ? text : "", { status: response.status, sent: method === "POST", unasked });
}

// One at a time, so that replies land in the order of the taps.
export function request(url, options = {}, delays = []) {
  const done = queue.then(() => exchange(url, options, delays));
  queue = done.catch(() => {});
  return done;
}

export const settled = () => queue;

async function send(form, submitter, live) {
  const entries = new FormData(form);
  if (submitter?.name) entries.append(submitter.name, submitter.value);
  // Multipart mangles quotes in the names of fields, so it is kept for files.
  const body = form.querySelector("[type=file]") ? entries : new URLSearchParams(entries);
  const url = live ?? submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  // Only a form whose taps the server counts once is safe to send again.
  const counted = form.dataset.send === "tap";
  if (counted) body.set("tap", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  form.dispatchEvent(new CustomEvent("sending", { bubbles: true, detail: body }));
  try {
    if (form.getAttribute("method") === "get") await request(`${url}?${body}`, { form });
    else await request(url, { method: "POST", body, unasked: Boolean(live), form }, counted ? RETRIES : []);
  } catch {
    toast("The table cannot be reached. Check the wifi, then try again.");
  }
}

// Submits a form with no button, as requestSubmit does from Safari 16.
export function submit(form) {
  const event = new Event("submit", { bubbles: true, cancelable: true });
  if (form.reportValidity() && form.dispatchEvent(event)) form.submit();
}

function confirmed(question) {
  const answer = confirm(question);
  dispatchEvent(new Event("uncovered")); // for taps.js
  return answer;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm;
  if (question && !confirmed(question)) return event.preventDefault();
  if (!("send" in form.dataset)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  toast("");
  await send(form, submitter);
  form.ariaBusy = null;
});

document.addEventListener("change", ({ target }) => {
  const group = target.closest("[data-most]");
  const others = [...(group?.querySelectorAll(":checked") ?? [])].filter((box) => box !== target);
  if (target.checked && group && others.length >= Number(group.dataset.most)) {
    (others[0] ?? target).checked = false;
  }
  if (target.closest("[data-submit-on-change]")) submit(target.form);
  else if (target.form?.dataset.live) send(target.form, null, target.form.dataset.live);
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "toast") toast("");
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

// After Back, a browser puts the picks back on the page as it first came, with its first preview.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const form of document.querySelectorAll("[data-live]:not([data-draft])")) {
    const { live } = form.dataset;
    if (live !== form.getAttribute("action")) setTimeout(send, 0, form, null, live);
  }
});
