// The hex map: pick a hex, look along a line of sight, or paint.

import { MapView, apart, centreOf, cursors, fingers } from "./maps.js";

const SIGHT = ["clear", "hindered", "blocked"];
const FOCUSED = 300; // the width of a view of one hex, in the drawing's units
const BRUSH_STEP = 3; // pixels, well under the width of a hex on the largest map
const ARROWS = { ArrowUp: [0, -35], ArrowDown: [0, 35], ArrowLeft: [-30, 0], ArrowRight: [30, 0] };
let stroke = null; // the hexes being painted, which outlast a map that is drawn afresh meanwhile

const hexAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(".hex");

class HexMap extends MapView {
  #viewer = null;
  #cursor = null;

  connectedCallback() {
    if (this.svg) return;
    super.connectedCallback();
    this.select = this.querySelector("select");
    this.hexes = [...this.querySelectorAll(".hex")];
    this.select?.addEventListener("change", () => this.#showPick());
    if (!this.view) return;
    const focus = this.#hex(this.dataset.focus);
    if (focus) this.centreOn(centreOf(focus), Math.min(this.savedView?.[2] ?? FOCUSED, this.widest));
    if (cursors.has(this.key) && document.activeElement === document.body) {
      this.#pointAt(this.#hex(cursors.get(this.key)));
      this.svg.focus({ preventScroll: true });
    }
  }

  placeAt(event) {
    return hexAt(event)?.dataset.hex;
  }

  tap(event) {
    this.#tap(hexAt(event));
  }

  pressKey(event) {
    const step = ARROWS[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (step || !this.#cursor) return this.#pointAt(this.#cursor ? this.#beside(step) : this.hexes[0]);
    if (this.brush) this.tell("stroke", [this.#cursor.dataset.hex]);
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
    this.centreOn(centreOf(hex));
  }

  #counterOn(hex) {
    return this.querySelector(`.counters > [data-at="${hex.dataset.hex}"]`);
  }

  #describe(hex) {
    const counter = this.#counterOn(hex)?.dataset;
    return (counter ? `${counter.name} (${counter.told}), ` : "") + hex.dataset.told;
  }

  #hex(name) {
    return this.hexes.find((hex) => hex.dataset.hex === name);
  }

  startStroke(event) {
    stroke = event && new Set();
    this.paint(event, event);
  }

  // A fast finger is reported only now and then, so the line between two reports is painted.
  paint(from, to) {
    if (!stroke) return false;
    const steps = Math.ceil(apart(from, to) / BRUSH_STEP) || 1;
    for (let step = 1; step <= steps; step++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      const hex = hexAt({ clientX: along("clientX"), clientY: along("clientY") });
      if (hex) stroke.add(hex.dataset.hex);
      hex?.classList.add("wet");
    }
    fingers.set(to.pointerId, to);
    return true;
  }

  endStroke(last, event) {
    if (last && event.type !== "pointercancel") this.paint(last, event);
    const painted = [...(stroke ?? [])];
    stroke = null;
    for (const hex of this.querySelectorAll(".wet")) hex.classList.remove("wet");
    if (painted.length) this.tell("stroke", painted);
  }

  #tap(hex) {
    if (!hex) return;
    if (hex.classList.contains("offered")) {
      this.select.value = hex.dataset.hex;
      this.select.dispatchEvent(new Event("change", { bubbles: true }));
      return;
    }
    const [counter, told] = [this.#counterOn(hex), this.#describe(hex)];
    this.tell("map-tapped", { name: counter?.dataset.name, place: hex.dataset.hex });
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

customElements.define("hex-map", HexMap);
