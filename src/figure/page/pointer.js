// Pointing at a packet, by mouse, finger or keys, lights it and its counterpart under π.

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

function nameOf(packet) {
  const [row, column] = data.positions[cellOf(packet)];
  return `r${row}c${column}≠${digitOf(packet)}`;
}

class Pointer {
  constructor(boards, readout) {
    Object.assign(this, { boards, readout, packets: [] });
    boards.forEach(({ svg }, side) => {
      const follow = (event) => this.point(side, this.under(side, event));
      svg.addEventListener("pointermove", follow);
      svg.addEventListener("pointerdown", follow);
      svg.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.point(side));
      // A click must not take the focus, or the arrows would stop stepping.
      svg.addEventListener("mousedown", (event) => event.preventDefault());
      svg.addEventListener("focus", () => this.point(side, boards[side].step.trigger[0] ?? 0));
      svg.addEventListener("blur", () => this.point(side));
      svg.addEventListener("keydown", (event) => this.press(side, event));
    });
  }

  under(side, event) {
    const board = this.boards[side];
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.svg.getScreenCTM().inverse());
    const cell = cellAt(Math.ceil(y / data.cell), Math.ceil(x / data.cell));
    if (cell < 0) return undefined;
    return packetsOf(cell).sort((a, b) => distance(slot(a), [x, y]) - distance(slot(b), [x, y]))[0];
  }

  press(side, event) {
    const packet = this.packets[side] ?? 0;
    const [move, digit] = [MOVES[event.key], Number(event.key)];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (move) {
      // Samurai has gaps to jump.
      const ahead = range(data.side).map((n) => cellAt(...add(data.positions[cellOf(packet)], move, n + 1)));
      this.point(side, packetsOf(ahead.find((cell) => cell >= 0) ?? cellOf(packet))[packet % data.size]);
    } else if (digit >= 1 && digit <= data.size) {
      this.point(side, packetsOf(cellOf(packet))[digit - 1]);
    } else if (event.key === "Escape") {
      byId("step").focus();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  point(side, packet) {
    if (packet === undefined) this.packets = [];
    else if (!data.pi) this.packets = [packet];
    else this.packets = side ? [data.pi.image.indexOf(packet), packet] : [packet, data.pi.image[packet]];
    this.refresh();
  }

  refresh() {
    this.boards.forEach(({ light }, side) => {
      const packet = this.packets[side];
      light.replaceChildren();
      if (packet === undefined) return;
      stamp(light, "lit-cell", SHAPES.cell, centre(cellOf(packet)));
      stamp(light, "lit", circle(R + 1.6), slot(packet), packet);
    });
    const [[packet], { step, packets }] = [this.packets, this.boards[0]];
    const roles = [
      [step.trigger.includes(packet), "in the trigger"],
      [step.implied.includes(packet), "implied by this step"],
      [packets.has(packet), "already known"],
      [true, "not known: the digit is still a candidate"],
    ];
    const names = this.packets.map(nameOf).join(" ↦ ");
    this.readout.textContent = names && `${names} (${roles.find(([holds]) => holds)[1]})`;
  }
}
