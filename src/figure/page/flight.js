// π in motion. Copies of the left side's marks take their new digits, then travel with their cells
// to the right side. π's nearest turn of the square is shown as a turn, and the rest as sliding.

const ease = (from, to, time) => {
  const t = Math.min(Math.max((time - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
};
const between = (a, b, share) => add(a, add(b, a, -1), share);

function turn(at, degrees) {
  const [x, y] = add(at, [SIDE, SIDE], -0.5);
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  return add([x * cos - y * sin, x * sin + y * cos], [SIDE, SIDE], 0.5);
}

class Flight {
  constructor(stage, [left, right], slider) {
    Object.assign(this, { stage, left, right, slider });
    this.ghost = draw(stage, "svg", { id: "ghost", class: "drawn", viewBox: VIEW, "aria-hidden": true });
    this.target = (cell) => centre(cellOf(data.pi.image[cell * data.size]));
    const miss = (angle) => CELLS.reduce((sum, cell) => sum + distance(turn(centre(cell), angle), this.target(cell)), 0);
    this.angle = [0, 90, -90, 180].reduce((best, angle) => (miss(angle) < miss(best) - 1 ? angle : best));
    slider.addEventListener("input", () => this.hold(slider.value / 100));
    addEventListener("resize", () => this.pose(slider.value / 100));
  }

  // Picks up the left side's deduction, or its digits where it shows none.
  load() {
    const { left, ghost } = this;
    ghost.replaceChildren();
    this.sheet = stamp(ghost, "sheet", square(SIDE / 2), [0, 0]);
    const marks = left.step.trigger.length ? ".trigger, .implied" : ".given, .found, .candidate";
    this.right.svg.classList.toggle("bare", !left.step.trigger.length);
    const tiles = new Map();
    this.marks = [...left.over.querySelectorAll(marks)].map((original) => {
      const packet = Number(original.dataset.packet);
      const cell = cellOf(packet);
      if (!tiles.has(cell)) {
        tiles.set(cell, draw(ghost, "g"));
        stamp(tiles.get(cell), "tile", square(data.cell / 2 - 0.3), [0, 0]);
      }
      const kind = original.getAttribute("class");
      const large = kind === "given" || kind === "found";
      const element = SHAPES[kind]
        ? stamp(tiles.get(cell), kind, SHAPES[kind], [0, 0], packet)
        : write(tiles.get(cell), kind, digitOf(packet), [0, 0], large ? LARGE : SMALL);
      return { packet, element, large };
    });
    this.tiles = tiles;
  }

  pose(time) {
    const [relabelled, moved] = [ease(0.05, 0.3, time), ease(0.3, 0.95, time)];
    const [stage, from, to] = [this.stage, this.left.svg, this.right.svg].map((e) => e.getBoundingClientRect());
    const [x, y] = add(between([from.x, from.y], [to.x, to.y], moved), [stage.x, stage.y], -1);
    const visibility = time > 0 && time < 1 ? "visible" : "hidden";
    Object.assign(this.ghost.style, { left: `${x}px`, top: `${y}px`, width: `${from.width}px`, visibility });
    // A turning square shrinks, so that its corners stay inside the space of one grid.
    const angle = this.angle * moved;
    const radians = (angle * Math.PI) / 180;
    const scale = 1 / (Math.abs(Math.cos(radians)) + Math.abs(Math.sin(radians)));
    const middle = [SIDE / 2, SIDE / 2];
    this.sheet.setAttribute("transform", `translate(${middle}) rotate(${angle}) scale(${scale})`);
    this.sheet.setAttribute("fill-opacity", Math.min(3 * Math.sin(Math.PI * moved), 0.85).toFixed(2));
    for (const [cell, tile] of this.tiles) {
      const slid = between(centre(cell), turn(this.target(cell), -this.angle), moved);
      tile.setAttribute("transform", `translate(${between(middle, turn(slid, angle), scale)}) scale(${scale})`);
      tile.firstChild.setAttribute("transform", `rotate(${angle})`);
    }
    for (const { packet, element, large } of this.marks) {
      const image = data.pi.image[packet];
      const at = large ? [0, 0] : between(offset(packet), offset(image), relabelled);
      const flip = large && digitOf(image) !== digitOf(packet) ? Math.abs(1 - 2 * relabelled) : 1;
      element.setAttribute("transform", `translate(${at}) scale(${flip} 1)`);
      if (element.tagName === "text") element.textContent = digitOf(relabelled < 0.5 ? packet : image);
    }
    this.right.svg.classList.toggle("awaiting", time < 1);
    this.slider.value = time * 100;
  }

  hold(time) {
    cancelAnimationFrame(this.request);
    this.pose(time);
  }

  play(milliseconds) {
    let start;
    const tick = (now) => {
      const time = Math.min((now - (start ??= now)) / milliseconds, 1);
      this.pose(time);
      if (time < 1) this.request = requestAnimationFrame(tick);
    };
    this.hold(0);
    this.request = requestAnimationFrame(tick);
  }
}
