// The map of an open table: tap a unit or the ground, pick a point, or draw terrain.

import { MapView, between, centreOf, cursors, shape } from "./maps.js";

const INCH = 10; // in the drawing's units
const LEGIBLE = 0.68; // pixels to each of them, below which a map opens zoomed in
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
let corner = null; // where the rectangle being drawn began, which outlasts a map that is drawn afresh

const inInches = ([x, y]) => [x, y].map((each) => Math.round((10 * each) / INCH) / 10);

class TableMap extends MapView {
  #cursor = null;
  #sketch = shape("rect", { class: "sketch" });

  connectedCallback() {
    if (this.svg) return;
    super.connectedCallback();
    this.input = this.querySelector("input");
    this.input?.addEventListener("input", () => {
      const [x, y] = this.input.value.split(/[ ,;]+/).map(Number);
      if (Number.isFinite(x + y)) this.#mark([x * INCH, y * INCH]);
    });
    // A map in a sheet has no size until that opens.
    new ResizeObserver(() => this.show(this.savedView ?? this.firstView())).observe(this);
    if (cursors.has(this.key) && document.activeElement === document.body) {
      this.#mark(cursors.get(this.key));
      this.svg.focus({ preventScroll: true });
    }
  }

  get aspect() {
    return this.svg.clientHeight / this.svg.clientWidth || super.aspect;
  }

  firstView() {
    const [left, top, fullWidth, fullHeight] = this.whole;
    const fits = !this.closest("[data-movable]") || this.svg.clientWidth > LEGIBLE * this.widest;
    const width = fits ? this.widest : Math.min(this.svg.clientWidth / LEGIBLE, fullWidth, fullHeight / this.aspect);
    const ours = this.closest("[data-movable]")?.dataset.movable === "0" ? top : top + fullHeight;
    return [left + (fullWidth - width) / 2, ours, width];
  }

  placeAt(event) {
    const { x, y } = this.point(event);
    return inInches([x, y]).join(", ");
  }

  tap(event) {
    const { x, y } = this.point(event);
    if (!this.brush) this.#tapAt([x, y]);
  }

  #tapAt(at, finger) {
    const counter = this.counterNear({ x: at[0], y: at[1] }, finger);
    const place = inInches(at).join(", ");
    this.#describe(at, counter);
    if (!this.input) return this.tell("map-tapped", { name: counter?.dataset.name, place });
    this.#mark(at);
    this.input.value = place;
    this.input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #describe([x, y], counter) {
    const { x: left, y: top } = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM());
    const under = document.elementsFromPoint(left, top).map((each) => each.closest("[data-told]"));
    const { name, told } = (counter ?? under.find(Boolean))?.dataset ?? { told: "" };
    this.says.textContent = [name, told].filter(Boolean).join(": ") || this.usual;
  }

  #mark(at) {
    this.#cursor = at;
    this.querySelector(".cursor").setAttribute("transform", `translate(${at.join(" ")})`);
  }

  pressKey(event) {
    const [left, top, width, height] = this.view;
    const [x, y] = this.#cursor ?? [left + width / 2, top + height / 2].map((n) => INCH * Math.round(n / INCH));
    const step = STEPS[event.key]?.map((each) => each * INCH * (event.shiftKey ? 6 : 1));
    if (step) this.#moveCursor([x + step[0], y + step[1]]);
    else if (event.key.toLowerCase() === "n") this.#nextCounter(event.shiftKey ? -1 : 1);
    else if (event.key !== "Enter") return;
    else if (!this.brush) this.#tapAt([x, y], 0);
    else if (corner) this.#finish([x, y]);
    else this.#begin([x, y]);
    event.preventDefault();
  }

  #moveCursor([x, y]) {
    const [left, top, width, height] = this.whole;
    const at = [between(left, x, left + width), between(top, y, top + height)];
    this.#mark(at);
    cursors.set(this.key, at);
    this.bringIntoView([at]);
    if (corner) this.#stretch(at);
    const counter = this.counters.find((each) => Math.hypot(centreOf(each)[0] - x, centreOf(each)[1] - y) < 10);
    this.#describe(at, counter);
    this.says.textContent += ` (${inInches(at).join(", ")})`;
  }

  // Those that may act come first.
  #nextCounter(way) {
    const idle = (each) => Number(!each.classList.contains("ready"));
    const places = this.counters.sort((one, other) => idle(one) - idle(other)).map(centreOf);
    const index = places.findIndex((each) => String(each) === String(this.#cursor));
    if (places.length) this.#moveCursor(places[(Math.max(index + way, -1) + places.length) % places.length]);
  }

  // Drawing terrain

  startStroke(event) {
    corner = null;
    this.#sketch.remove();
    if (event) this.#begin([this.point(event).x, this.point(event).y]);
  }

  #begin(at) {
    corner = at;
    this.#stretch(at);
  }

  #stretch([x, y]) {
    const [u, v] = corner;
    const box = { x: Math.min(x, u), y: Math.min(y, v), width: Math.abs(x - u), height: Math.abs(y - v) };
    for (const [name, value] of Object.entries(box)) this.#sketch.setAttribute(name, value);
    this.querySelector(".over").append(this.#sketch);
  }

  paint(_, event) {
    if (corner) this.#stretch([this.point(event).x, this.point(event).y]);
    return Boolean(corner);
  }

  endStroke(last, event) {
    if (!(last && corner)) return;
    if (event.type === "pointercancel") this.startStroke(null);
    else this.#finish([this.point(event).x, this.point(event).y]);
  }

  #finish(at) {
    this.tell("stroke", [corner, at].map(inInches));
    corner = null;
  }
}

customElements.define("table-map", TableMap);
