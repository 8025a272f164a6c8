"use strict";
const byId = (id) => document.getElementById(id);
const steps = [...byId("steps").children];
const last = steps.length - 1;
const timed = [...document.querySelectorAll("main [data-from]")];
const [slider, about] = ["slider", "about"].map(byId);
const cursor = document.createElementNS("http://www.w3.org/2000/svg", "rect");
cursor.id = "cursor";
const [frame, modes] = [document.querySelector("main"), document.body.classList];
// The usual drawing, and perhaps a narrower one of the same steps.
const drawings = [...frame.children];
// At these scales, the small print of a drawing is 12 and 28 pixels high.
const [READABLE, LARGEST] = [12 / 13, 28 / 13];
// Kept free around the highlighted area, which leaves room for scroll bars too.
const CLEARANCE = 22;
let [now, chosen, retry] = [0, 0, 0];

function show(step) {
  steps[now].classList.remove("current");
  now = Math.max(0, Math.min(last, step));
  steps[now].classList.add("current");
  modes.toggle("finished", now === last);
  for (const part of timed) {
    const { from, until = Infinity } = part.dataset;
    part.setAttribute("display", +from <= now && now < +until ? "inline" : "none");
  }
  slider.value = now;
  byId("counter").textContent = `Step ${now} of ${last}`;
  // Not `disabled`: a button that has the focus would then swallow the arrow keys.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", now === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", now === last);
  point();
  updateAddress();
}

// The largest scale at which something of this size fits the frame.
function fit({ width, height }, clearance = 1) {
  const room = frame.getBoundingClientRect();
  return Math.min((room.width - clearance) / width, (room.height - clearance) / height);
}

// Puts the cursor around what this step highlights, and zooms and scrolls to all that belongs to it.
function point() {
  const focus = steps[now].dataset.focus;
  cursor.setAttribute("visibility", focus ? "visible" : "hidden");
  const [around, needed] = [0, 1].map((part) => {
    const area = (focus ?? steps[1]?.dataset.focus)?.split(",")[2 * chosen + part] ?? "0 0 0 0";
    const [x, y, width, height] = area.split(" ").map(Number);
    return { x: x - 3, y: y - 3, width: width + 6, height: height + 6 };
  });
  for (const [name, value] of Object.entries(around)) cursor.setAttribute(name, value);

  const whole = drawings[chosen].viewBox.baseVal;
  const scale = Math.min(Math.max(fit(whole), READABLE), LARGEST, fit(needed, CLEARANCE));
  frame.style.setProperty("--width", `${whole.width * scale}px`);
  frame.style.setProperty("--height", `${whole.height * scale}px`);
  const [drawn, room] = [drawings[chosen], frame].map((part) => part.getBoundingClientRect());
  // How far to scroll: not at all if the area is in view, and else until it is in the middle.
  const shift = (start, length, visible) =>
    start < 4 || start + length > visible - 4 ? start + (length - visible) / 2 : 0;
  frame.scrollLeft += shift(drawn.left - room.left + needed.x * scale, needed.width * scale, frame.clientWidth);
  frame.scrollTop += shift(drawn.top - room.top + needed.y * scale, needed.height * scale, frame.clientHeight);
}

// Lays the page out for this window, with the words above the drawing or beside it.
function arrange() {
  modes.remove("finished");
  const layOut = (isBeside) => {
    modes.toggle("beside", isBeside);
    modes.add("measuring");
    const tallest = steps.reduce((most, step) => Math.max(most, step.offsetHeight), 0);
    modes.remove("measuring");
    byId("steps").style.setProperty("--tallest", `${tallest + 2}px`);
    return fit(drawings[0].viewBox.baseVal);
  };
  const isLandscape = innerWidth >= 560 && innerWidth > 1.2 * innerHeight;
  layOut(isLandscape && (innerHeight < 480 || layOut(true) > layOut(false)));
  chosen = fit({ width: drawings[0].viewBox.baseVal.width, height: 1 }) < READABLE ? drawings.length - 1 : 0;
  drawings.forEach((drawing, index) => drawing.classList.toggle("current", index === chosen));
  drawings[chosen].append(cursor);
  show(now);
}

// The address names the step, so that a reload or the browser's Back returns to it.
const linked = () => Math.max(0, parseInt(location.hash.slice(1), 10) || 0);
function updateAddress() {
  clearTimeout(retry);
  if (linked() === now) return;
  // A browser takes only so many changes in a row, which a key that is held down exceeds.
  retry = setTimeout(updateAddress, 500);
  try {
    history.replaceState(null, "", `#${now}`);
  } catch {}
}

const moves = { first: () => 0, back: () => now - 1, next: () => now + 1, last: () => last };
// A presenter's remote control sends the page keys.
const keys = { Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "next", PageDown: "next", End: "last" };

for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => show(move());
slider.oninput = () => show(+slider.value);
addEventListener("keydown", (event) => {
  // On a button, Space presses that button.
  const isSpace = event.key === " " && !event.target.closest?.("button, summary");
  const move = isSpace ? (event.shiftKey ? "back" : "next") : keys[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(moves[move]());
});
addEventListener("hashchange", () => show(linked()));
addEventListener("resize", arrange);
addEventListener("beforeprint", () => (about.open = true));
about.ontoggle = point;

for (const panel of document.querySelectorAll("#steps svg")) {
  panel.style.setProperty("--width", panel.getAttribute("width"));
}
modes.add("stepping");
document.querySelector("nav").hidden = false;
now = Math.min(last, linked());
about.open = false;
arrange();
// The instructions are open only where they take no room from the drawing.
about.open = modes.contains("beside") && innerHeight >= 560;
