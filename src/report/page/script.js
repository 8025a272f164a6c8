// A point's <title> is its tooltip without this script, but slow to come and absent on a phone.
const tip = document.getElementById("tip");
for (const title of document.querySelectorAll(".tips title")) {
  title.parentNode.dataset.tip = title.textContent;
  title.remove();
}

function show(event) {
  const text = event.target.dataset?.tip;
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  tip.style.left = "0";
  const point = event.target.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  tip.style.left = `${Math.max(4, Math.min(room, point.left - tip.offsetWidth / 2))}px`;
  tip.style.top = `${Math.max(4, point.top - tip.offsetHeight - 6)}px`;
}

addEventListener("pointerover", show);
addEventListener("click", show);
addEventListener("scroll", () => (tip.hidden = true));

// A legend's entry, or the label at the end of a line, hides what it names and shows it again.
function toggle(entry) {
  const plot = entry.ownerSVGElement;
  entry.setAttribute("aria-pressed", entry.getAttribute("aria-pressed") === "false");
  const off = [...plot.querySelectorAll('[aria-pressed="false"]')].map((e) => e.dataset.switch);
  for (const part of plot.querySelectorAll("[data-of]")) {
    const hidden = part.dataset.of.split(" ").some((number) => off.includes(number));
    part.style.display = hidden ? "none" : "";
  }
}

for (const entry of document.querySelectorAll("[data-switch]")) {
  entry.setAttribute("role", "button");
  entry.setAttribute("tabindex", "0");
  entry.setAttribute("aria-pressed", "true");
  entry.addEventListener("click", () => toggle(entry));
  entry.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle(entry);
  });
}
