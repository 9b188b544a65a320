// What any map does under a finger: pan, zoom, carry a counter, and show what has moved.

const CLOSEST = 130; // the narrowest view, in the drawing's units
const SLOP = 8; // pixels that a tap may wander
const FINGER = 24; // pixels from a counter's centre within which it is touched
const GLIDE = 500; // milliseconds
const MOST_TRAILS = 5; // more, as when a side sets up, would only clutter the map
const SVG = "http://www.w3.org/2000/svg";
const views = new Map(); // so that a map that is drawn afresh stays where it was put
const stood = new Map(); // and knows where its counters were
export const cursors = new Map(); // and keeps the keyboard
export const fingers = new Map(); // each one's latest event

export const between = (low, value, high) => Math.min(Math.max(value, low), high);
export const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

export function centreOf(element) {
  const { e, f } = element.transform.baseVal.getItem(0).matrix;
  return [e, f];
}

export function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// A subclass gives `tap`, `placeAt`, `pressKey` and, for a brush, `startStroke`, `paint`, `endStroke`.
export class MapView extends HTMLElement {
  #dragged = false;
  #carried = null;

  connectedCallback() {
    if (this.svg) return;
    this.svg = this.querySelector("svg");
    this.says = this.querySelector("small");
    this.usual = this.says.textContent;
    this.whole = this.svg.getAttribute("viewBox").split(" ").map(Number);
    this.key = this.dataset.view;
    this.svg.addEventListener("click", (event) => this.#dragged || this.tap(event));
    if (this.classList.contains("sheet-map")) this.#allowMoving();
  }

  get counters() {
    return [...this.querySelectorAll(".counters > .counter")];
  }

  get brush() {
    return "brush" in this.dataset && this.closest("form").elements.brush.value;
  }

  // Its height for each unit of width.
  get aspect() {
    return this.whole[3] / this.whole[2];
  }

  get widest() {
    return Math.max(this.whole[2], this.whole[3] / this.aspect);
  }

  get savedView() {
    return views.get(this.key);
  }

  #allowMoving() {
    this.show(this.savedView ?? this.firstView());
    this.#showMoves();
    this.svg.addEventListener("keydown", (event) => this.pressKey(event));
    this.svg.addEventListener("pointerdown", (event) => this.#press(event));
    this.svg.addEventListener("pointermove", (event) => this.#drag(event));
    this.svg.addEventListener("touchmove", (event) => this.#carried && event.preventDefault());
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.svg.addEventListener(type, (event) => this.#lift(event));
    }
    this.svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 200), this.point(event));
    });
    for (const button of this.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => {
        const [x, y, width, height] = this.view;
        this.zoom(Number(button.dataset.zoom), { x: x + width / 2, y: y + height / 2 });
      });
    }
  }

  firstView() {
    return [this.whole[0], this.whole[1], this.widest];
  }

  // Each counter glides from where the last drawing had it, and leaves a trail.
  #showMoves() {
    if (!this.closest("#map")) return;
    const before = stood.get(this.key);
    stood.set(this.key, new Map(this.counters.map((each) => [each.dataset.name, centreOf(each)])));
    const from = (counter) => before?.get(counter.dataset.name) ?? centreOf(counter);
    const moved = this.counters.filter((each) => String(from(each)) !== String(centreOf(each)));
    for (const counter of moved) {
      const [[x1, y1], [x2, y2]] = [from(counter), centreOf(counter)];
      if (moved.length <= MOST_TRAILS) counter.parentNode.before(shape("line", { class: "trail", x1, y1, x2, y2 }));
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) continue;
      const steps = [`translate(${x1}px, ${y1}px)`, `translate(${x2}px, ${y2}px)`];
      counter.animate({ transform: steps }, { duration: GLIDE, easing: "ease-out" });
    }
  }

  counterNamed(name) {
    return this.counters.find((each) => each.dataset.name === name);
  }

  // The counter nearest a point of the drawing, if a finger of so many pixels would touch it.
  counterNear({ x, y }, finger = FINGER) {
    const far = (counter) => Math.hypot(centreOf(counter)[0] - x, centreOf(counter)[1] - y);
    const [nearest] = this.counters.sort((one, other) => far(one) - far(other));
    const reach = Math.max(14, (finger * this.view[2]) / this.svg.clientWidth);
    return nearest && far(nearest) <= reach ? nearest : null;
  }

  point({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  show([x, y, width]) {
    const [left, top, fullWidth, fullHeight] = this.whole;
    const height = width * this.aspect;
    const kept = (low, at, spare) => (spare < 0 ? low + spare / 2 : between(low, at, low + spare));
    this.view = [kept(left, x, fullWidth - width), kept(top, y, fullHeight - height), width, height];
    this.svg.setAttribute("viewBox", this.view.join(" "));
    this.classList.toggle("zoomed", width < this.widest);
  }

  zoom(factor, about) {
    const [x, y, width] = this.view;
    const scale = between(CLOSEST, width / factor, this.widest) / width;
    this.show([about.x - (about.x - x) * scale, about.y - (about.y - y) * scale, width * scale]);
    views.set(this.key, this.view);
  }

  centreOn([x, y], width = this.view[2]) {
    this.show([x - width / 2, y - (width * this.aspect) / 2, width]);
  }

  inView([x, y]) {
    const [left, top, width, height] = this.view;
    return left <= x && x <= left + width && top <= y && y <= top + height;
  }

  // Pans to some points, and zooms out if it must, unless they are in view already.
  bringIntoView(points) {
    const [left, top, width, height] = this.view;
    const [xs, ys] = [0, 1].map((axis) => points.map((each) => each[axis]));
    const [x1, x2, y1, y2] = [Math.min(...xs) - 20, Math.max(...xs) + 20, Math.min(...ys) - 20, Math.max(...ys) + 20];
    if (!points.length || (left <= x1 && x2 <= left + width && top <= y1 && y2 <= top + height)) return;
    const needed = Math.max(width, x2 - x1, (y2 - y1) / this.aspect);
    this.centreOn([(x1 + x2) / 2, (y1 + y2) / 2], Math.min(needed, this.widest));
    views.set(this.key, this.view);
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }

  #press(event) {
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, event);
    this.#dragged = fingers.size > 1;
    this.#drop();
    this.startStroke(this.brush && !this.#dragged ? event : null);
    const counter = this.#dragged ? null : this.counterNear(this.point(event));
    const movable = this.closest("[data-movable]")?.dataset.movable.includes(counter?.dataset.side);
    this.#carried = movable && counter.classList.contains("ready") ? { counter } : null;
  }

  #drag(event) {
    const last = fingers.get(event.pointerId);
    if (!last || !event.buttons || this.paint(last, event)) return;
    if (!this.#dragged && apart(last, event) < SLOP) return;
    this.#dragged = true;
    if (this.#carried) return this.#carry(this.point(event));
    const [from, to] = [this.point(last), this.point(event)];
    const [x, y, width] = this.view;
    const share = fingers.size;
    this.show([x - (to.x - from.x) / share, y - (to.y - from.y) / share, width]);
    const other = [...fingers.values()].find((each) => each !== last);
    this.zoom(other ? apart(event, other) / apart(last, other) : 1, this.point(other ?? event));
    fingers.set(event.pointerId, event);
  }

  #carry({ x, y }) {
    const carried = this.#carried;
    if (!carried.ghost) {
      carried.ghost = carried.counter.cloneNode(true);
      carried.ghost.classList.add("ghost");
      this.querySelector(".over").append(carried.ghost);
      this.tell("counter-lifted", { name: carried.counter.dataset.name });
    }
    carried.ghost.setAttribute("transform", `translate(${x} ${y})`);
  }

  #drop() {
    this.#carried?.ghost?.remove();
    this.#carried = null;
  }

  #lift(event) {
    const carried = this.#carried;
    const place = carried?.ghost && event.type === "pointerup" && this.placeAt(event);
    this.#drop();
    if (place) this.tell("counter-dropped", { name: carried.counter.dataset.name, place });
    this.endStroke(fingers.get(event.pointerId), event);
    fingers.delete(event.pointerId);
  }
}
