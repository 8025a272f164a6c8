// Replaces each fixed plot by one that fits the window and follows the reader's choice of series.

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const button = (parent, textContent, onclick, className = "") =>
  add(parent, "button", { type: "button", textContent, onclick, className });

// What the reader has hidden in one experiment: series by their number, and other entries of a
// legend by their label. It holds for all the plots of that experiment.
class Choice {
  hidden = new Set();
  plots = [];

  shows(layer) {
    return ![layer.label, ...layer.series].some((key) => this.hidden.has(key));
  }

  toggle(key) {
    if (!this.hidden.delete(key)) this.hidden.add(key);
    this.hide([...this.hidden]);
  }

  only(series) {
    const all = this.plots.flatMap((plot) => plot.chart.layers.flatMap((layer) => layer.series));
    this.hide(all.filter((other) => other !== series));
  }

  hide(keys) {
    this.hidden = new Set(keys);
    this.plots.forEach((plot) => plot.update());
  }
}

class Plot {
  constructor(figure, choice) {
    this.chart = JSON.parse(figure.querySelector("script").textContent);
    for (const layer of this.chart.layers) {
      layer.dots = layer.dots.map(([x, y, low, high, unused, name, place, value, from, to]) =>
        ({ x, y, low, high, unused, name, place, value, from, to }));
    }
    this.choice = choice;
    choice.plots.push(this);
    const [caption, isCard] = [figure.querySelector("figcaption"), figure.closest(".card")];
    figure.replaceChildren();
    if (!isCard) add(figure, "h3", { textContent: this.chart.title });
    this.canvas = add(figure, "div", { className: "canvas", tabIndex: 0, role: "group" });
    this.canvas.ariaLabel = `${this.chart.title}. The arrow keys move from marker to marker.`;
    makePointable(this.canvas);
    this.addLegend(add(figure, "ul", { className: "legend" }));

    const tools = add(figure, "p", { className: "tools" });
    const saved = (how) => () => how(figure.dataset.name, sheet(this.chart, this.layers));
    this.savers = [button(tools, "Save as SVG", saved(saveSvg)), button(tools, "Save as PNG", saved(savePng))];
    this.showAll = button(tools, "Show all", () => choice.hide([]));
    if (caption) figure.append(caption);
    caption?.append(` ${this.chart.footnote ?? ""}`);
    this.addTable(figure);
    this.update();
    new ResizeObserver(() => this.width() !== this.drawnWidth && this.update()).observe(this.canvas);
  }

  width() {
    return Math.floor(this.canvas.clientWidth) || 640;
  }

  addLegend(list) {
    const { chart: { layers }, choice } = this;
    const main = layers.some((layer) => layer.role === "data") ? "data" : "band";
    const areSeveral = layers.filter((layer) => layer.role === main).length > 1;
    this.entries = legendOf(layers).map((layer) => {
      const key = layer.role === main ? layer.series[0] : layer.label;
      const item = add(list, "li");
      const toggle = button(item, layer.label, () => choice.toggle(key), "switch");
      toggle.title = "Hide or show this";
      toggle.prepend(shape(null, "svg", { width: 28, height: 18 }));
      sample(toggle.firstChild, layer);
      if (layer.role === main && areSeveral) {
        button(item, "only this", () => choice.only(key), "only").ariaLabel = `only this: ${layer.label}`;
      }
      return { item, toggle, key };
    });
  }

  // Every figure that a tooltip shows.
  addTable(figure) {
    const { x, y, layers } = this.chart;
    const dots = layers.flatMap((layer) => layer.dots).filter((dot) => dot.name);
    const columns = { name: "series", place: x.symbol, value: y.name };
    if (dots.some((dot) => dot.from)) Object.assign(columns, { from: "at least", to: "at most" });
    const details = add(figure, "details");
    add(details, "summary", { textContent: "The figures in this plot" });
    const table = add(add(details, "div", { className: "scroll", tabIndex: 0 }), "table");
    table.dataset.name = figure.dataset.name;
    const [head, body] = [table.createTHead(), table.createTBody()];
    for (const dot of [columns, ...dots]) {
      const row = (dot === columns ? head : body).insertRow();
      for (const key in columns) {
        const cell = { textContent: dot[key] ?? "–", className: key === "name" ? "" : "figure" };
        add(row, dot === columns ? "th" : "td", cell);
      }
    }
  }

  update() {
    const { chart, choice } = this;
    this.layers = chart.layers.filter((layer) => choice.shows(layer));
    for (const { item, toggle, key } of this.entries) {
      toggle.ariaPressed = !choice.hidden.has(key);
      // A curve or a crossover leaves the legend with its series.
      const isOrphan = (layer) => layer.series.some((series) => choice.hidden.has(series));
      item.hidden = typeof key === "string" && chart.layers.every((l) => l.label !== key || isOrphan(l));
    }
    const isEmpty = this.layers.every((layer) => layer.role === "guide");
    this.savers.forEach((saver) => (saver.disabled = isEmpty));
    this.showAll.disabled = choice.hidden.size === 0;
    this.drawnWidth = this.width();
    pointAt(null);
    const drawing = isEmpty ? "Every series of this plot is hidden." : draw(chart, this.layers, this.drawnWidth);
    this.canvas.replaceChildren(drawing);
  }
}

for (const part of document.querySelectorAll(".card, section")) {
  const choice = new Choice();
  part.querySelectorAll("figure").forEach((figure) => new Plot(figure, choice));
}

for (const table of document.querySelectorAll("table")) {
  const tools = Object.assign(document.createElement("p"), { className: "tools" });
  table.parentNode.after(tools);
  button(tools, "Save as CSV", () => saveCsv(table.dataset.name, table));
}
