// The hex map under a finger: pan, zoom, pick a hex, look along a line of sight, or paint.

const SIGHT = ["clear", "hindered", "blocked"];
const CLOSEST = 130; // the narrowest view, in the drawing's units
const FOCUSED = 300;
const SLOP = 8; // pixels that a tap may wander
const BRUSH_STEP = 3; // pixels, well under the width of a hex on the largest map
const ARROWS = { ArrowUp: [0, -35], ArrowDown: [0, 35], ArrowLeft: [-30, 0], ArrowRight: [30, 0] };
const views = new Map(); // so that a map that is drawn afresh stays where it was put
const cursors = new Map(); // and keeps the keyboard
const fingers = new Map(); // each one's latest event
let stroke = null; // the hexes being painted, which outlast a map that is drawn afresh meanwhile

class HexMap extends HTMLElement {
  #dragged = false;
  #viewer = null;
  #cursor = null;

  connectedCallback() {
    if (this.svg) return;
    this.svg = this.querySelector("svg");
    this.select = this.querySelector("select");
    this.says = this.querySelector("small");
    this.usual = this.says.textContent;
    this.hexes = [...this.querySelectorAll(".hex")];
    this.whole = this.svg.getAttribute("viewBox").split(" ").map(Number);
    this.key = `${this.whole} ${this.select?.name} ${"focus" in this.dataset}`;
    this.svg.addEventListener("click", (event) => this.#dragged || this.#tap(hexAt(event)));
    this.select?.addEventListener("change", () => this.#showPick());
    if (this.classList.contains("sheet-map")) this.#allowMoving();
  }

  #allowMoving() {
    const focus = this.#hex(this.dataset.focus);
    this.#show(views.get(this.key) ?? this.whole);
    if (focus) this.#centreOn(focus, Math.min(views.get(this.key)?.[2] ?? FOCUSED, this.whole[2]));
    if (cursors.has(this.key) && document.activeElement === document.body) {
      this.#pointAt(this.#hex(cursors.get(this.key)));
      this.svg.focus({ preventScroll: true });
    }
    this.svg.addEventListener("keydown", (event) => this.#key(event));
    this.svg.addEventListener("pointerdown", (event) => this.#press(event));
    this.svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.svg.addEventListener(type, (event) => this.#lift(event));
    }
    this.svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoom(Math.exp(-event.deltaY / 200), this.#point(event));
    });
    for (const button of this.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => {
        const [x, y, width, height] = this.view;
        this.#zoom(Number(button.dataset.zoom), { x: x + width / 2, y: y + height / 2 });
      });
    }
  }

  #key(event) {
    const step = ARROWS[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (step || !this.#cursor) return this.#pointAt(this.#cursor ? this.#beside(step) : this.hexes[0]);
    if (this.#brush) this.#send([this.#cursor.dataset.hex]);
    else this.#tap(this.#cursor);
  }

  // Sideways it keeps to its row, though every other column sits half a hex lower.
  #beside([right, down]) {
    const [x, y] = centreOf(this.#cursor);
    const row = (hex) => hex.dataset.hex.replace(/\D+/, "");
    const there = (hex) => {
      const [u, v] = centreOf(hex);
      return Math.abs(u - x - right) < 2 && (down ? Math.abs(v - y - down) < 2 : row(hex) === row(this.#cursor));
    };
    return this.hexes.find(there) ?? this.#cursor;
  }

  #pointAt(hex) {
    this.#cursor = hex;
    cursors.set(this.key, hex.dataset.hex);
    this.#mark(hex);
    this.says.textContent = this.#describe(hex);
    this.#centreOn(hex, this.view[2]);
  }

  #centreOn(hex, width) {
    const [x, y] = centreOf(hex);
    const height = (width * this.whole[3]) / this.whole[2];
    this.#show([x - width / 2, y - height / 2, width]);
  }

  get #brush() {
    return "brush" in this.dataset && this.closest("form").elements.brush.value;
  }

  #send(hexes) {
    this.dispatchEvent(new CustomEvent("stroke", { bubbles: true, detail: hexes }));
  }

  #counterOn(hex) {
    return this.querySelector(`.counter[data-at="${hex.dataset.hex}"]`);
  }

  #describe(hex) {
    const counter = this.#counterOn(hex)?.dataset;
    return (counter ? `${counter.name} (${counter.told}), ` : "") + hex.dataset.told;
  }

  #hex(name) {
    return this.hexes.find((hex) => hex.dataset.hex === name);
  }

  #point({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  #show([x, y, width]) {
    const [left, top, fullWidth, fullHeight] = this.whole;
    const height = (width * fullHeight) / fullWidth;
    x = between(left, x, left + fullWidth - width);
    y = between(top, y, top + fullHeight - height);
    this.view = [x, y, width, height];
    this.svg.setAttribute("viewBox", this.view.join(" "));
    this.classList.toggle("zoomed", width < fullWidth);
  }

  #zoom(factor, about) {
    const [x, y, width] = this.view;
    const scale = between(CLOSEST, width / factor, this.whole[2]) / width;
    this.#show([about.x - (about.x - x) * scale, about.y - (about.y - y) * scale, width * scale]);
    views.set(this.key, this.view);
  }

  #press(event) {
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, event);
    this.#dragged = fingers.size > 1;
    stroke = this.#brush && !this.#dragged ? new Set() : null;
    if (stroke) this.#paint(event, event);
  }

  // A fast finger is reported only now and then, so the line between two reports is painted.
  #paint(from, to) {
    const steps = Math.ceil(apart(from, to) / BRUSH_STEP) || 1;
    for (let step = 1; step <= steps; step++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      const hex = hexAt({ clientX: along("clientX"), clientY: along("clientY") });
      if (hex) stroke.add(hex.dataset.hex);
      hex?.classList.add("wet");
    }
    fingers.set(to.pointerId, to);
  }

  #drag(event) {
    const last = fingers.get(event.pointerId);
    if (!last || !event.buttons) return;
    if (stroke) return this.#paint(last, event);
    if (!this.#dragged && apart(last, event) < SLOP) return;
    this.#dragged = true;
    const [from, to] = [this.#point(last), this.#point(event)];
    const [x, y, width] = this.view;
    const share = fingers.size;
    this.#show([x - (to.x - from.x) / share, y - (to.y - from.y) / share, width]);
    const other = [...fingers.values()].find((each) => each !== last);
    this.#zoom(other ? apart(event, other) / apart(last, other) : 1, this.#point(other ?? event));
    fingers.set(event.pointerId, event);
  }

  #lift(event) {
    const last = fingers.get(event.pointerId);
    if (stroke && last && event.type !== "pointercancel") this.#paint(last, event);
    fingers.delete(event.pointerId);
    const painted = [...(stroke ?? [])];
    stroke = null;
    for (const hex of this.querySelectorAll(".wet")) hex.classList.remove("wet");
    if (painted.length) this.#send(painted);
  }

  #tap(hex) {
    if (!hex) return;
    if (hex.classList.contains("offered")) {
      this.select.value = hex.dataset.hex;
      this.select.dispatchEvent(new Event("change", { bubbles: true }));
      return;
    }
    const [counter, told] = [this.#counterOn(hex), this.#describe(hex)];
    // Tapping an enemy asks whether it can be seen; tapping a friend looks from there instead.
    const friend = !this.#viewer || counter?.dataset.side === this.#viewer.dataset.side;
    if (!this.select && counter?.dataset.sees && friend) {
      this.#lookFrom(counter === this.#viewer ? null : counter);
      this.says.textContent = this.#viewer ? `${told}. Tap a hex to look at it.` : this.usual;
    } else if (this.#viewer) {
      this.#drawLine(centreOf(this.#viewer), centreOf(hex), hex.dataset.sight);
      const sight = SIGHT[hex.dataset.sight];
      this.says.textContent = `Sight from ${this.#viewer.dataset.name} is ${sight}: ${told}`;
    } else {
      this.says.textContent = told || this.usual;
    }
  }

  #showPick() {
    const picked = this.#hex(this.select.value);
    if (picked) this.#mark(picked);
  }

  #mark(hex) {
    this.querySelector(".cursor").setAttribute("transform", hex.getAttribute("transform"));
  }

  #lookFrom(counter) {
    this.#viewer?.classList.remove("viewer");
    counter?.classList.add("viewer");
    this.#viewer = counter;
    const opener = this.querySelector("[data-open-unit]");
    opener.hidden = !counter || !this.closest("#map");
    opener.value = counter?.dataset.name ?? "";
    opener.textContent = counter?.classList.contains("ready") ? "Orders" : "Card";
    opener.scrollIntoView({ block: "nearest" });
    this.hexes.forEach((hex, index) => (hex.dataset.sight = counter?.dataset.sees[index] ?? ""));
    this.#drawLine([-99, -99], [-99, -99], "");
  }

  #drawLine([x1, y1], [x2, y2], sight) {
    const line = this.querySelector(".sight-line");
    for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) line.setAttribute(name, value);
    line.dataset.sight = sight;
  }
}

const between = (low, value, high) => Math.min(Math.max(value, low), high);
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const hexAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(".hex");

function centreOf(element) {
  const { e, f } = element.transform.baseVal.getItem(0).matrix;
  return [e, f];
}

customElements.define("hex-map", HexMap);

// The map editor sends every stroke so far, so a slow reply loses none and undoing is dropping one.
function editStrokes(form, edit) {
  const input = form.elements.strokes;
  input.value = JSON.stringify(edit(JSON.parse(input.value)));
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("stroke", ({ target, detail }) => {
  const form = target.closest("form");
  editStrokes(form, (strokes) => [...strokes, [form.elements.brush.value, detail]]);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-undo-stroke]");
  if (button) editStrokes(button.form, (strokes) => strokes.slice(0, -1));
});
