// Brings an element into line with a fresh copy, keeping what the player is in the middle of:
// focus, open folds, and whatever has been typed or tapped since the server last changed it.

export function morph(old, fresh) {
  if (identity(old) !== identity(fresh)) {
    old.replaceWith(fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (old.hasAttribute("data-keep")) {
    // A widget with a life of its own is replaced only when its key changes.
    if (old.dataset.keep !== fresh.dataset.keep) old.replaceWith(fresh);
  } else if (!old.isEqualNode(fresh)) {
    copyAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

const idOf = (node) => node?.getAttribute?.("id");
const identity = (node) => `${node.nodeName} ${idOf(node)} ${node.getAttribute?.("name")}`;

function copyAttributes(old, fresh) {
  const was = [old.getAttribute("value"), old.hasAttribute("checked")];
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement) {
    const changed = was[0] !== fresh.getAttribute("value");
    if (changed) old.value = fresh.value;
    if (changed || was[1] !== fresh.defaultChecked) old.checked = fresh.defaultChecked;
  }
}

function morphChildren(old, fresh) {
  const named = new Map([...old.children].map((child) => [idOf(child), child]));
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = idOf(child) ? named.get(idOf(child)) : idOf(next) ? null : next;
    if (twin === next && twin) next = next.nextSibling;
    else old.insertBefore(twin ?? child, next);
    if (twin) morph(twin, child);
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}
