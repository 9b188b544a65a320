// Drops a tap on a control that has only just appeared or moved under the finger, such as the
// second of a double tap. The keyboard, and quick taps on a control that stays put, are unaffected.

{
  const REACTION = 400; // milliseconds: longer than a double tap, shorter than reading and aiming
  const CONTROLS = "a, button, label, summary, select, textarea, input, dialog, hex-map > svg, .toast";
  let layout = new Map(); // where each control is now, by its description
  let replaced = []; // the latest layouts before that one, each with the time it ended
  let pressedAt = 0;
  let scrolling;

  // What a control does. A redraw may keep an element and change its meaning, or do the reverse.
  function describe(control) {
    const parts = [control.tagName, control.closest("[data-keep]")?.dataset.keep];
    if (control.matches("dialog")) return parts.join();
    parts.push(...["name", "href", "aria-label"].map((name) => control.getAttribute(name)));
    parts.push(control.textContent);
    if (control.type === "submit") {
      // When a row is removed, the next one's button takes the place of its own.
      parts.push(control.value, control.closest("li, [role=group]")?.parentElement.childElementCount);
      // In a game, these name the question being answered, or the entry being taken back.
      const hidden = control.closest("[data-send=tap]")?.querySelectorAll(":scope > [type=hidden]");
      for (const { value } of hidden ?? []) parts.push(value);
    }
    return parts.join();
  }

  function measure() {
    const sheet = document.querySelector("dialog[open]");
    const found = new Map();
    for (const control of (sheet ?? document).querySelectorAll(CONTROLS)) {
      const folded = control.closest("details:not([open]) > :not(summary)");
      if (!control.disabled && !folded) add(control, [control.getBoundingClientRect()]);
    }
    if (sheet) {
      // What a tap can hit of the dialog itself is the shade around its panel.
      const { top, right, bottom, left } = sheet.firstElementChild.getBoundingClientRect();
      const all = { top: 0, right: Infinity, bottom: Infinity, left: 0 };
      const edges = [{ bottom: top }, { left: right }, { top: bottom }, { right: left }];
      add(sheet, edges.map((edge) => ({ ...all, ...edge })));
    }
    return found;

    function add(control, boxes) {
      const description = describe(control);
      found.set(description, [...(found.get(description) ?? []), ...boxes]);
    }
  }

  function retire(old) {
    const now = performance.now();
    replaced = [...replaced.filter(({ until }) => until > now - 5 * REACTION), { old, until: now }];
  }

  function redrawn() {
    retire(layout);
    layout = measure();
  }

  // The player's own scrolling is no surprise, so it retires nothing.
  function scrolled() {
    clearTimeout(scrolling);
    scrolling = null;
    layout = measure();
  }

  function isTooSoon({ target, clientX, clientY, timeStamp }) {
    const control = target.closest("label") ?? target.closest(CONTROLS);
    if (!control || (control.matches("dialog") && control !== target)) return false;
    // A browser gives a near miss to the nearest control.
    const box = control.getBoundingClientRect();
    const x = Math.min(Math.max(clientX, box.left + 1), box.right - 1);
    const y = Math.min(Math.max(clientY, box.top + 1), box.bottom - 1);
    const covers = ({ top, right, bottom, left }) => left <= x && x <= right && top <= y && y <= bottom;
    const description = describe(control);
    const began = Math.max(pressedAt, timeStamp - REACTION); // a screen reader clicks with no press
    return replaced.some(
      ({ old, until }) => until > began - REACTION && !old.get(description)?.some(covers),
    );
  }

  const on = (type, listener) => addEventListener(type, listener, { capture: true });

  on("pointerdown", ({ timeStamp }) => {
    pressedAt = timeStamp;
    if (scrolling) scrolled();
  });

  // A menu or a text box answers to the press, and everything else to the click.
  for (const type of ["mousedown", "click"]) {
    on(type, (event) => {
      if (!event.detail || !isTooSoon(event)) return; // the keyboard's clicks have no detail
      event.preventDefault();
      event.stopImmediatePropagation();
    });
  }

  // A link to a place on the page scrolls it without changing it.
  on("click", () => setTimeout(redrawn));

  for (const type of ["scroll", "resize"]) {
    on(type, () => {
      clearTimeout(scrolling);
      scrolling = setTimeout(scrolled, 100);
    });
  }

  // Before a page is first drawn, brought back or uncovered, none of its controls was there.
  retire(new Map());
  requestAnimationFrame(() => retire(new Map()));
  on("pageshow", ({ persisted }) => persisted && retire(new Map()));
  on("uncovered", () => retire(new Map()));

  const watch = () => {
    layout = measure();
    const attributeFilter = ["class", "disabled", "hidden", "open", "value"];
    const changes = { subtree: true, childList: true, characterData: true, attributeFilter };
    new MutationObserver(redrawn).observe(document.body, changes);
  };
  document.addEventListener("readystatechange", watch, { once: true });
}
