// The page: one frame number, which the buttons, the slider, the keys and the address all set.

const STEPS = data.sides[0].steps;
const LAST = STEPS.length + 1;
const NAMES = data.pi ? [["P", "σ"], ["Q = π(P)", "πσπ⁻¹"]] : [["", "σ"]];
const stage = byId("stage");

const panels = data.sides.map((side, n) => {
  const [figure, words] = byId("side").content.cloneNode(true).children;
  stage.append(figure, words);
  figure.querySelector(".name").textContent = NAMES[n][0];
  figure.querySelector("h2").hidden = !data.pi;
  figure.querySelector("svg").setAttribute("aria-label", `The grid ${NAMES[n][0]}. Arrows and digits point at a packet.`);
  return { side, figure, words, board: new Board(figure.querySelector("svg"), side), map: NAMES[n][1] };
});
const boards = panels.map(({ board }) => board);
const pointer = new Pointer(boards, byId("pointed"));
const flight = data.pi && new Flight(stage, boards, byId("progress"));
const CLUES = STEPS.filter(({ family }) => family === "clue").length;
let frame = 0;

// The frames that the slider and the keys visit. One that was asked for by name is always there.
function frames() {
  const hidden = byId("shown").value.split(" ");
  return range(LAST + 1).filter((n) => n === frame || !hidden.includes(STEPS[n - 1]?.family));
}

// Steps have the numbers that `explain` prints, which count the clues' too.
function place() {
  if (frame === 0 || frame === LAST) return frame ? "end" : "start";
  return `${frame} of ${STEPS.length}`;
}

function tell({ side, figure, words, map }) {
  const step = side.steps[frame - 1];
  const rest = frame ? side.outcome : side === data.sides[0] ? "Step with the arrows or the slider." : "Point at a packet to light its image.";
  const texts = {
    ".title": step ? `${step.title}:` : frame ? "The end." : "The start.",
    ".conclusion": step?.conclusion ?? "",
    ".reason": step?.reason ?? rest,
    summary: step?.assumesUnique ? "Not a solving symmetry: it assumes one board" : `${map} as a map`,
    ".map": step ? `${step.assumesUnique ? "" : "F"}(${step.notation.join("; ")})` : "",
  };
  for (const [selector, text] of Object.entries(texts)) words.querySelector(selector).textContent = text;
  figure.querySelector(".brief").textContent = step?.title ?? "";
  words.querySelector("details").hidden = !step;
}

function showKey() {
  const [isFish, box, dash] = [boards[0].step.family === "fish", square(4), "M-5,0H5"];
  const entries = [
    ["trigger", "trigger", SHAPES.trigger],
    ["implied", "implied", SHAPES.implied],
    ["framed", boards[0].step.links.length ? "placed or supposed" : "placed", SHAPES.framed],
    ["base", isFish ? "base" : "house", box],
    ["cover", isFish ? "cover" : "cleared house", box],
    ["pattern", "pattern", box],
    ["fin", isFish ? "fin" : "has more digits", box],
    ["strong", "strong link", dash],
    ["weak", "weak link", dash],
    ["group", "group", dash],
    ["set set0", "one set or colour", SHAPES.sets[0]],
    ["set set1", "another", SHAPES.sets[1]],
    ["extra", "extra houses", box],
    ["empty", "no digit left", cross(4)],
  ];
  byId("key").replaceChildren();
  for (const [kind, meaning, shape] of entries) {
    if (!boards[0].svg.getElementsByClassName(kind).length) continue;
    const item = byId("key").appendChild(document.createElement("li"));
    stamp(draw(item, "svg", { class: "drawn", viewBox: "-6 -6 12 12", "aria-hidden": true }), kind, shape, [0, 0]);
    item.append(meaning);
  }
}

function go(wanted, animate = true) {
  frame = Math.min(Math.max(wanted, 0), LAST);
  for (const panel of panels) {
    panel.board.show(frame);
    tell(panel);
  }
  showKey();
  pointer.refresh();
  Object.assign(byId("step"), { max: frames().length - 1, value: frames().indexOf(frame) });
  byId("step").setAttribute("aria-valuetext", place());
  byId("count").textContent = place();
  byId("back").setAttribute("aria-disabled", frame === 0);
  byId("next").setAttribute("aria-disabled", frame === LAST);
  links.forEach((link, n) => (link.ariaCurrent = CLUES + n + 1 === frame ? "step" : null));
  if (!flight) return;
  flight.load();
  if (animate && !matchMedia("(prefers-reduced-motion: reduce)").matches) flight.play(1900);
  else flight.hold(1);
}

function move(by) {
  const wanted = frames()[frames().indexOf(frame) + by];
  if (wanted !== undefined) go(wanted);
}

const links = STEPS.slice(CLUES).map((step, n) => {
  const link = Object.assign(document.createElement("a"), { href: `#${CLUES + n + 1}`, textContent: step.title });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    scrollTo(0, 0);
    go(CLUES + n + 1);
  });
  const item = byId("contents").querySelector("ol").appendChild(document.createElement("li"));
  item.value = CLUES + n + 1;
  item.append(link, step.conclusion.length < 30 ? `: ${step.conclusion}` : "");
  return link;
});

const replay = () => flight?.play(3200);
const KEYS = {
  ArrowLeft: () => move(-1),
  ArrowRight: () => move(1),
  Home: () => go(0),
  End: () => go(LAST),
  p: replay,
  P: replay,
};
addEventListener("keydown", (event) => {
  const isTaken = [byId("progress"), byId("shown")].includes(event.target) || event.altKey || event.ctrlKey || event.metaKey;
  if (isTaken || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
byId("back").addEventListener("click", () => move(-1));
byId("next").addEventListener("click", () => move(1));
byId("replay").addEventListener("click", replay);
byId("step").addEventListener("input", (event) => go(frames()[event.target.value], false));
byId("step").addEventListener("change", () => go(frame));
byId("shown").addEventListener("change", () => go(frame, false));
if (CLUES === STEPS.length) byId("shown").value = "";

stage.classList.toggle("large", data.side > 9);
if (data.pi) {
  stage.classList.add("pair");
  byId("word").textContent = data.pi.word;
  for (const id of ["law", "motion", "replay-key"]) byId(id).hidden = false;
}
const follow = () => go(/^#[1-9]\d*$/.test(location.hash) ? Number(location.hash.slice(1)) : 0);
addEventListener("hashchange", follow);
follow();
