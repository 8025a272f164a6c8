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
