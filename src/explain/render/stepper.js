"use strict";
const byId = (id) => document.getElementById(id);
const steps = [...byId("steps").children];
const last = steps.length - 1;
const timed = [...document.querySelectorAll("main [data-from]")];
const [slider, cursor, frame] = [byId("slider"), byId("cursor"), document.querySelector("main")];
let now = 0;

function show(step) {
  steps[now].classList.remove("current");
  now = Math.max(0, Math.min(last, step));
  steps[now].classList.add("current");
  for (const part of timed) {
    const { from, until = Infinity } = part.dataset;
    part.setAttribute("display", +from <= now && now < +until ? "inline" : "none");
  }
  slider.value = now;
  byId("counter").textContent = `Step ${now} of ${last}`;
  // Not `disabled`: a button that has the focus would then swallow the arrow keys.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", now === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", now === last);
  point(steps[now].dataset.focus);
}

// Puts the cursor around an area of the drawing, and scrolls there if that is out of sight.
function point(focus) {
  cursor.setAttribute("visibility", focus ? "visible" : "hidden");
  const area = focus ?? steps[1]?.dataset.focus;
  if (!area) return;
  const [x, y, width, height] = area.split(" ").map(Number);
  const around = { x: x - 3, y: y - 3, width: width + 6, height: height + 6 };
  for (const [name, value] of Object.entries(around)) cursor.setAttribute(name, value);
  const [is, room] = [cursor.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (is.left < room.left || is.right > room.right) {
    frame.scrollLeft += (is.left + is.right - room.left - room.right) / 2;
  }
  if (is.top < room.top || is.bottom > room.bottom) {
    frame.scrollTop += (is.top + is.bottom - room.top - room.bottom) / 2;
  }
}

const moves = { first: () => 0, back: () => now - 1, next: () => now + 1, last: () => last };
// A presenter's remote control sends the page keys.
const keys = { Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "next", PageDown: "next", End: "last" };

for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => show(move());
slider.oninput = () => show(+slider.value);
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(moves[keys[event.key]]());
});

// `page.html#12` opens at step 12.
const linked = () => show(parseInt(location.hash.slice(1), 10) || 0);
addEventListener("hashchange", linked);
document.body.classList.add("stepping");
document.querySelector("nav").hidden = false;
linked();
