// Steps through a recorded battle on its map.

const byId = (id) => document.getElementById(id);
const replays = JSON.parse(byId("replays").textContent);
const [map, step] = [byId("map"), byId("step")];
let replay, pieces;

function draw(parent, tag, attributes, name) {
  const shape = parent.appendChild(document.createElementNS(map.namespaceURI, tag));
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  if (name) draw(shape, "title", {}).textContent = name;
  return shape;
}

function initials(name) {
  const words = name.split(/\s+/);
  return words.length > 1 ? words[0][0] + words[words.length - 1][0].toUpperCase() : name.slice(0, 2);
}

function drawToken(token, before) {
  const { at: [x, y], radius: r, side } = token;
  const name = token.text ? `${token.name}: ${token.text}` : token.name;
  if (side === null) {
    draw(pieces, "circle", { cx: x, cy: y, r, class: "marker" }, name);
    draw(pieces, "text", { x, y, "font-size": r * 0.36, class: "caption" }).textContent = token.name.split(" ")[0];
    return;
  }
  const changed = before && before !== token;
  if (changed) draw(pieces, "line", { x1: before.at[0], y1: before.at[1], x2: x, y2: y, class: "trail" });
  const look = { class: `unit side-${side} ${changed ? "changed" : ""}`, "fill-opacity": 0.55 + 0.45 * token.strength };
  if (side) draw(pieces, "rect", { x: x - r, y: y - r, width: 2 * r, height: 2 * r, rx: r / 4, ...look }, name);
  else draw(pieces, "circle", { cx: x, cy: y, r, ...look }, name);
  draw(pieces, "text", { x, y, "font-size": r * 1.1 }).textContent = initials(token.name);
}

function show() {
  const index = step.valueAsNumber;
  const tokensOf = (frame) => (frame?.tokens ?? []).map((number) => replay.tokens[number]);
  const frame = replay.frames[index];
  const before = new Map(tokensOf(replay.frames[index - 1]).map((token) => [token.name, token]));
  pieces.replaceChildren();
  for (const token of tokensOf(frame)) drawToken(token, before.get(token.name));
  byId("when").textContent = `Turn ${frame.turn}, step ${index + 1} of ${replay.frames.length}`;
  const item = (line) => Object.assign(document.createElement("li"), { textContent: line });
  byId("lines").replaceChildren(...frame.lines.map(item));
}

function open() {
  replay = replays[byId("replay").selectedIndex];
  map.replaceChildren();
  map.setAttribute("viewBox", `0 0 ${replay.width} ${replay.depth}`);
  for (const patch of replay.patches) {
    draw(map, "polygon", { points: patch.corners.join(" "), fill: patch.colour || "none" }, patch.label);
  }
  pieces = draw(map, "g", {});
  step.max = replay.frames.length - 1;
  show();
}

byId("replay").addEventListener("change", open);
step.addEventListener("input", show);
byId("back").addEventListener("click", () => show(step.stepDown()));
byId("on").addEventListener("click", () => show(step.stepUp()));
map.addEventListener("click", ({ target }) => {
  byId("pointed").textContent = target.querySelector(":scope > title")?.textContent ?? "Open ground";
});
open();
