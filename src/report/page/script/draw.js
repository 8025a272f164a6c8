// Draws a chart of plot/json.rs as SVG, one unit to a pixel, so that text keeps its size on a phone.

const INK = "#1e1e1e";
const TEXT = 12.5;
let drawings = 0;

function shape(parent, tag, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, typeof value === "number" ? rounded(value, 6) : value);
  }
  if (text) element.textContent = text;
  parent?.append(element);
  return element;
}

const path = (spots) => "M" + spots.map((spot) => spot.map((at) => at.toFixed(1))).join(" ");

function stroke(parent, d, colour, width, dashes) {
  const pen = { stroke: colour, "stroke-width": width, "stroke-dasharray": dashes?.join(" ") };
  return shape(parent, "path", { d, fill: "none", ...pen });
}

function marker(parent, { colour, hollow, marker: [corners, turn] }, [x, y], radius) {
  const paint = hollow ? { fill: "white", stroke: colour, "stroke-width": 1.3 } : { fill: colour };
  if (corners > 8) return shape(parent, "circle", { cx: x, cy: y, r: radius, ...paint });
  const reach = radius * (1 + 1 / corners);
  const angles = upTo(1, corners).map((corner) => (turn / 360 + corner / corners) * 2 * Math.PI);
  const outline = angles.map((angle) => [x + reach * Math.sin(angle), y - reach * Math.cos(angle)]);
  shape(parent, "path", { d: path(outline) + "z", ...paint });
}

// How each role is drawn. A dot is in pixels here: `x`, `y`, and the `low` and `high` ends.
const ROLES = {
  guide(parent, look, dots) {
    stroke(parent, path(dots.map(({ x, y }) => [x, y])), look.colour, 1.2, look.dashes);
  },
  data(parent, look, dots) {
    stroke(parent, path(dots.map(({ x, y }) => [x, y])), look.colour, 1.7, look.dashes);
    for (const { x, y, low, high, unused } of dots) {
      if (low - high > 4) stroke(parent, `M${x - 2.5} ${low}h5h-2.5V${high}h-2.5h5`, look.colour, 1);
      marker(parent, look, [x, y], (dots.length > 40 ? 1.6 : 3.6) * (unused ? 0.55 : 1));
    }
  },
  band(parent, { colour }, dots) {
    const [highs, lows] = ["high", "low"].map((end) => dots.map((dot) => [dot.x, dot[end]]));
    const outline = stroke(parent, path([...highs, ...lows.reverse()]) + "z", colour, 0.8);
    outline.setAttribute("fill", colour);
    outline.setAttribute("fill-opacity", 0.25);
  },
  rings(parent, { colour }, dots) {
    for (const { x, y } of dots) {
      shape(parent, "circle", { cx: x, cy: y, r: 8, fill: "none", stroke: colour, "stroke-width": 1.3 });
    }
  },
  bars(parent, { colour }, dots) {
    for (const { x, y } of dots) stroke(parent, `M${x - 10} ${y}h20`, colour, 2.5);
  },
  spans(parent, _, [left, { x, y }, right]) {
    stroke(parent, `M${left.x} ${y - 2.5}v5v-2.5H${right.x}v-2.5v5`, INK, 1);
    stroke(parent, `M${x - 4} ${y - 4}l8 8m0-8l-8 8`, INK, 1.8);
  },
};

// A layer's sample for the legend, 28 pixels wide and 18 high.
function sample(parent, layer) {
  const dots = [0, 14, 28].map((x) => ({ x, y: 9, low: 14, high: 4 }));
  if (layer.role === "data") {
    ROLES.guide(parent, layer, dots);
    marker(parent, layer, [14, 9], 3.6);
  } else if (layer.role === "rings" || layer.role === "bars") {
    ROLES[layer.role](parent, { colour: INK }, [dots[1]]);
  } else {
    ROLES[layer.role](parent, layer, dots);
  }
}

function tipOf(chart, { name, place, value, from, to }) {
  return `${name}, ${chart.x.symbol} = ${place}: ${value}${from ? ` (${from} to ${to})` : ""}`;
}

// The axes and `layers`, at a width. Each dot that has figures leaves an unseen `.tip` circle.
function draw(chart, layers, width) {
  const dots = layers.filter((layer) => layer.role !== "guide").flatMap((layer) => layer.dots);
  const x = new Axis(chart.x, dots.map((dot) => dot.x));
  const y = new Axis(chart.y, dots.flatMap((dot) => [dot.low, dot.high]));
  const [left, top] = [y.labelWidth(TEXT) + 8, 28];
  const bottom = top + Math.min(330, Math.max(190, 0.5 * width));
  // The last label may reach beyond the end of its axis.
  const right = width - Math.max(8, x.labelWidth(TEXT) / 2);
  x.makeRoom(right - left, TEXT);
  const across = (value) => left + x.share(value) * (right - left);
  const up = (value) => bottom - y.share(value) * (bottom - top);

  const height = bottom + 46;
  const svg = shape(null, "svg", {
    width, height, viewBox: `0 0 ${width} ${height}`, fill: INK,
    "font-family": FONT, "font-size": TEXT, "stroke-linejoin": "round",
  });
  for (const tick of y.ticks) {
    stroke(svg, `M${left} ${up(tick)}H${right}`, "#e2e2e2", 1);
    shape(svg, "text", { x: left - 6, y: up(tick) + 4, "text-anchor": "end" }, y.label(tick));
  }
  for (const tick of x.ticks) {
    stroke(svg, `M${across(tick)} ${top}V${bottom}`, "#e2e2e2", 1);
    shape(svg, "text", { x: across(tick), y: bottom + 20, "text-anchor": "middle" }, x.label(tick));
  }
  stroke(svg, `M${left} ${top}V${bottom}H${right}`, "#787878", 1);
  shape(svg, "text", { x: 0, y: 14 }, y.title);
  shape(svg, "text", { x: width / 2, y: bottom + 40, "text-anchor": "middle" }, x.title);

  const area = shape(svg, "clipPath", { id: `area-${++drawings}` });
  shape(area, "rect", { x: left, y: top, width: right - left, height: bottom - top });
  for (const layer of layers) {
    const group = shape(svg, "g", { "clip-path": layer.role === "guide" ? `url(#${area.id})` : null });
    const placed = layer.dots.map((dot) =>
      ({ ...dot, x: across(dot.x), y: up(dot.y), low: up(dot.low), high: up(dot.high) }));
    ROLES[layer.role](group, layer, placed);
    for (const dot of placed.filter((dot) => dot.name)) {
      shape(group, "circle", { class: "tip", cx: dot.x, cy: dot.y, r: 7, "data-tip": tipOf(chart, dot) });
    }
  }
  return svg;
}

// The first layer with each label, data first.
function legendOf(layers) {
  const order = ["data", "band", "guide", "rings", "bars", "spans"];
  const sorted = order.flatMap((role) => layers.filter((layer) => layer.role === role));
  return sorted.filter((layer) => sorted.find((first) => first.label === layer.label) === layer);
}

// A plot that stands alone in a file: with its title above, and its legend below.
function sheet(chart, layers) {
  const [width, margin, row] = [680, 16, 19];
  const room = width - 2 * margin;
  const svg = shape(null, "svg", { fill: INK, "font-family": FONT, "font-size": TEXT });
  shape(svg, "rect", { width: "100%", height: "100%", fill: "white" });
  const write = (text, x, y, size) => {
    const fitting = size * Math.min(1, (width - margin - x) / textWidth(text, size));
    shape(svg, "text", { x, y, "font-size": fitting }, text);
  };
  write(chart.title, margin, 26, 16);
  write(chart.subtitle, margin, 44, 11.5);
  const plot = draw(chart, layers, room);
  plot.querySelectorAll(".tip").forEach((tip) => tip.remove());
  shape(svg, "g", { transform: `translate(${margin} 52)`, "stroke-linejoin": "round" }).append(...plot.children);

  let [x, y] = [room, 52 + Number(plot.getAttribute("height")) - row / 2];
  for (const layer of legendOf(layers)) {
    const needed = (Math.ceil((42 + textWidth(layer.label, TEXT)) / (room / 4)) * room) / 4;
    if (x + needed > room) [x, y] = [0, y + row];
    sample(shape(svg, "g", { transform: `translate(${margin + x} ${y})` }), layer);
    write(layer.label, margin + x + 34, y + 13, TEXT);
    x += needed;
  }
  if (layers.some((layer) => layer.dots.some((dot) => dot.unused))) {
    write(chart.footnote, margin, (y += row) + 13, 11.5);
  }
  const height = Math.ceil(y + row + margin);
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  Object.entries(size).forEach(([name, value]) => svg.setAttribute(name, value));
  return svg;
}
