// One grid in one position. Lengths are points, as in the printed figures, and a packet is its
// index: size × cell + digit − 1.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const range = (count) => [...Array(count).keys()];

const SIDE = data.side * data.cell;
const MARGIN = data.side > 9 ? 19 : 14;
const VIEW = `${-MARGIN} ${-MARGIN} ${SIDE + MARGIN + 2} ${SIDE + MARGIN + 2}`;
const CELLS = range(data.positions.length);

const cellOf = (packet) => Math.floor(packet / data.size);
const digitOf = (packet) => (packet % data.size) + 1;
const packetsOf = (cell) => range(data.size).map((digit) => cell * data.size + digit);
const cellAt = (row, column) => data.positions.findIndex(([r, c]) => r === row && c === column);
const add = ([x, y], [u, v], times = 1) => [x + u * times, y + v * times];
const distance = (a, b) => Math.hypot(...add(a, b, -1));
const centre = (cell) => data.positions[cell].map((line) => (line - 0.5) * data.cell).reverse();
const offset = (packet) => data.offsets[packet % data.size];
const slot = (packet) => add(centre(cellOf(packet)), offset(packet));

function draw(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(byId("lines").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const square = (r) => `M${-r},${-r}H${r}V${r}H${-r}Z`;
const circle = (r) => `M${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
const cross = (r) => `M${-r},${-r}L${r},${r}M${-r},${r}L${r},${-r}`;
const R = data.radius;
const SHAPES = {
  trigger: circle(R) + cross(R * 0.69),
  implied: cross(R * 0.72),
  node: circle(R + 0.5),
  framed: square(R + 0.6),
  cell: square(data.cell / 2),
  sets: [circle(R + 0.4), square(R + 0.1), `M0,${-R - 1.4}L${R + 1},0 0,${R + 1.4} ${-R - 1},0Z`],
};

function stamp(parent, kind, shape, at, packet) {
  const element = draw(parent, "path", { class: kind, d: shape, transform: `translate(${at})` });
  if (packet !== undefined) element.dataset.packet = packet;
  return element;
}

// Sizes of digits: alone in a cell, between marks, and in a slot.
const [LARGE, HEMMED, SMALL] = [0.48, 0.36, 0.275].map((share) => share * data.cell);

function write(parent, kind, digit, [x, y], size) {
  return draw(parent, "text", { class: kind, x, y: y + size * 0.36, "font-size": size }, digit);
}

function enclose(parent, kind, cells) {
  const half = data.cell / 2;
  for (const cell of cells) {
    const [row, column] = data.positions[cell];
    for (const [x, y] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      if (cells.includes(cellAt(row + y, column + x))) continue;
      const middle = add(centre(cell), [x, y], half);
      draw(parent, "path", { class: kind, d: `M${add(middle, [y, x], half)}L${add(middle, [y, x], -half)}` });
    }
  }
}

// The piece of a group's band that reaches its nth slot.
function bow(to, n, slots) {
  const along = add(to, slots[n - 1] ?? to, -1);
  const control = add(add(to, along, -0.5), [along[1], -along[0]], Math.min(0.3, 9 / Math.hypot(...along)));
  return `Q${control} ${to}`;
}

// A link joins the nearest members of its groups. It bends, to miss the slots in between.
function link(parent, [from, to, strong]) {
  const pairs = from.flatMap((a) => to.map((b) => [slot(a), slot(b)]));
  const [a, b] = pairs.sort((p, q) => distance(...p) - distance(...q))[0] ?? [];
  if (!a || !distance(a, b)) return;
  const [length, along] = [distance(a, b), add(b, a, -1)];
  const control = add(add(a, along, 0.5), [along[1], -along[0]], 8 / length + 0.03);
  const toward = (end) => add(control, end, -1).map((part) => part / distance(control, end));
  const [start, tip] = [a, b].map((end) => add(end, toward(end), R + 0.5));
  const kind = strong ? "strong" : "weak";
  draw(parent, "path", { class: `link ${kind}`, d: `M${start}Q${control} ${tip}` });
  if (length < 4 * R) return;
  const [x, y] = toward(b);
  const barb = (side) => add(add(tip, [x, y], 2.6), [y, -x], 1.2 * side);
  draw(parent, "path", { class: `head ${kind}`, d: `M${barb(1)}L${tip} ${barb(-1)}` });
}

const NO_STEP = Object.fromEntries(
  ["trigger", "implied", "cells", "base", "cover", "fins", "sets", "links", "framed"].map((key) => [key, []]),
);

// Frame 0 is the start, frame n shows step n, and the last frame is the end.
class Board {
  constructor(svg, side) {
    Object.assign(this, { svg, side, start: new Set(side.start) });
    svg.setAttribute("viewBox", VIEW);
    this.under = draw(svg, "g", { class: "drawn" });
    svg.appendChild(byId("lines").cloneNode(true)).removeAttribute("id");
    this.over = draw(svg, "g", { class: "drawn" });
    this.light = draw(svg, "g", { class: "drawn" });
  }

  candidates(cell, packets = this.packets) {
    return packetsOf(cell).filter((packet) => !packets.has(packet));
  }

  // The cell's one candidate, if it is a clue or has been cleared from the cell's peers.
  settled(cell) {
    const [packet, ...more] = this.candidates(cell);
    if (packet === undefined || more.length) return undefined;
    const lacks = (peer) => this.packets.has(peer * data.size + (packet % data.size));
    return this.isGiven(cell) || data.peers[cell].every(lacks) ? packet : undefined;
  }

  isGiven(cell) {
    return this.candidates(cell, this.start).length === 1;
  }

  show(frame) {
    const { steps, listed, start } = this.side;
    const taken = steps.slice(0, Math.max(frame - 1, 0)).filter((step) => !listed || step.family === "clue");
    this.packets = new Set([...start, ...taken.flatMap((step) => step.implied)]);
    const step = (this.step = steps[frame - 1] ?? NO_STEP);
    const { under, over } = this;
    under.replaceChildren();
    over.replaceChildren();

    const base = step.base.flatMap((house) => data.houses[house]);
    for (const [kind, cells] of Object.entries({ extra: data.extra, base, pattern: step.cells })) {
      for (const cell of cells) stamp(under, kind, SHAPES.cell, centre(cell));
    }
    for (const house of step.cover) enclose(over, "cover", data.houses[house]);
    enclose(over, "fin", step.fins);
    for (const group of step.links.flatMap(([from, to]) => [from, to]).filter((group) => group.length > 1)) {
      draw(over, "path", { class: "group", d: `M${slot(group[0])}${group.map(slot).map(bow).slice(1).join("")}` });
    }
    const nodes = new Set(step.links.flatMap(([from, to]) => [...from, ...to]));
    for (const packet of nodes) stamp(over, "node", SHAPES.node, slot(packet));
    step.sets.forEach((set, n) => {
      for (const packet of set) stamp(over, `set set${n % 3}`, SHAPES.sets[n % 3], slot(packet));
    });
    for (const packet of step.framed) stamp(over, "framed", SHAPES.framed, slot(packet));

    const marked = new Set([...step.trigger, ...step.implied]);
    const stressed = new Set([...nodes, ...step.sets.flat(), ...step.framed]);
    for (const cell of CELLS) this.digits(cell, marked, stressed, frame === 0);
    for (const kind of ["trigger", "implied"]) {
      for (const packet of step[kind]) stamp(over, kind, SHAPES[kind], slot(packet), packet);
    }
    for (const each of step.links) link(over, each);
    over.classList.toggle("intricate", step.links.length + step.sets.length > 0 || step.family === "general");
  }

  digits(cell, marked, stressed, isStart) {
    const [candidates, settled] = [this.candidates(cell), this.settled(cell)];
    if (isStart && candidates.length === data.size) return;
    const inTheWay = (packet) => stressed.has(packet) || (marked.has(packet) && !Math.hypot(...offset(packet)));
    const large = settled !== undefined && !packetsOf(cell).some(inTheWay);
    const size = !large ? SMALL : packetsOf(cell).some((packet) => marked.has(packet)) ? HEMMED : LARGE;
    for (const packet of candidates.filter((packet) => !marked.has(packet))) {
      const open = stressed.has(packet) ? "stressed" : "candidate";
      const kind = settled === undefined ? open : this.isGiven(cell) ? "given" : "found";
      write(this.over, kind, digitOf(packet), large ? centre(cell) : slot(packet), size).dataset.packet = packet;
    }
    if (!candidates.length) stamp(this.over, "empty", cross(data.cell * 0.3), centre(cell));
  }
}
