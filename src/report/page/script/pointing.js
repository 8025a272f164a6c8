// The tooltip: it shows the figures of the marker that is nearest to the pointer, or of the one that
// the arrow keys have reached.

const tooltip = document.getElementById("tip");
// In pixels: how far from a marker the pointer may be, and how close two markers are when no pointer
// can tell them apart.
const [REACH, COINCIDENT] = [40, 1.5];
let pointed = null;

function centre(tip) {
  const { x, y, width, height } = tip.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

function nearest(tips, spot) {
  const distances = tips.map((tip) => distance(centre(tip), spot));
  return tips[distances.indexOf(Math.min(...distances))];
}

function pointAt(tip) {
  pointed?.classList.remove("pointed");
  pointed = tip;
  tooltip.hidden = !tip;
  if (!tip) return;
  tip.classList.add("pointed");
  const [x, y] = centre(tip);
  const others = [...tip.ownerSVGElement.querySelectorAll(".tip")]
    .filter((other) => other !== tip && distance(centre(other), [x, y]) < COINCIDENT);
  tooltip.textContent = [tip, ...others].map((tip) => tip.dataset.tip).join("\n");
  tooltip.style.left = "0";
  const room = document.documentElement.clientWidth - tooltip.offsetWidth - 4;
  tooltip.style.left = `${Math.max(4, Math.min(room, x - tooltip.offsetWidth / 2))}px`;
  tooltip.style.top = `${scrollY + y - tooltip.offsetHeight - 12}px`;
}

// Left and right move along a line, and up and down to the same place on another one.
function stepFrom(tip, key, tips) {
  const forward = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "ArrowLeft" || key === "ArrowRight") return tips[tips.indexOf(tip) + forward] ?? tip;
  const lines = [...new Set(tips.map((tip) => tip.parentNode))];
  const line = lines.at((lines.indexOf(tip.parentNode) + forward) % lines.length);
  const gap = (other) => Math.abs(centre(other)[0] - centre(tip)[0]);
  return [...line.querySelectorAll(".tip")].sort((a, b) => gap(a) - gap(b))[0];
}

function makePointable(canvas) {
  const tips = () => [...canvas.querySelectorAll(".tip")];
  const follow = ({ clientX, clientY }) => {
    const tip = nearest(tips(), [clientX, clientY]);
    pointAt(tip && distance(centre(tip), [clientX, clientY]) <= REACH ? tip : null);
  };
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerdown", follow);
  // A finger that is lifted has left too, but its tooltip is still being read.
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && pointAt(null));
  canvas.addEventListener("blur", () => pointAt(null));
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Escape") pointAt(null);
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    pointAt(canvas.contains(pointed) ? stepFrom(pointed, event.key, tips()) : tips()[0]);
  });
}
