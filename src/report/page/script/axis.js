// The range, the ticks and the labels of an axis, by the rules of plot/axis.rs.

const FONT = "DejaVu Sans, Verdana, sans-serif";
const MOST_TICKS = 9;
const UNITS = {
  seconds: { s: 1, ms: 1e-3, "µs": 1e-6, ns: 1e-9, ps: 1e-12 },
  bytes: { TiB: 2 ** 40, GiB: 2 ** 30, MiB: 2 ** 20, KiB: 2 ** 10, B: 1 },
};

const ruler = document.createElement("canvas").getContext("2d");
function textWidth(text, size) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

const rounded = (value, digits = 9) => Number(value.toPrecision(digits));
const grouped = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 15 });
const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);

function powerOfTen(value) {
  const [digits, power] = rounded(value, 4).toExponential().split("e+");
  const raised = power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);
  return `${digits === "1" ? "" : digits + "×"}10${raised}`;
}

class Axis {
  // `axis` comes from the chart. The range spans `values`, with a margin.
  constructor(axis, values) {
    Object.assign(this, axis);
    this.log = this.spacing === "log";
    const places = values.map((value) => this.warp(value));
    const high = Math.max(...places);
    const low = this.spacing === "from-zero" ? 0 : Math.min(...places);
    // A level line must look level, and not like its noise magnified.
    const margin = Math.max(0.04 * (high - low), this.log ? 0.35 - (high - low) / 2 : 0) || 1;
    [this.start, this.end] = [this.spacing === "from-zero" ? 0 : low - margin, high + margin];
    [this.low, this.high] = [this.start, this.end].map((end) => (this.log ? Math.exp(end) : end));
    this.ticks = this.chooseTicks(MOST_TICKS);
  }

  warp(value) {
    return this.log ? Math.log(value) : value;
  }

  // Where `value` lies, from 0 at the start of the axis to 1 at its end.
  share(value) {
    return (this.warp(value) - this.start) / (this.end - this.start);
  }

  chooseTicks(most) {
    const whole = ["count", "cores", "bytes"].includes(this.unit);
    const usable = (tick) =>
      tick >= this.low && tick <= this.high && (!whole || Number.isInteger(rounded(tick, 15)));
    if (this.log) {
      const base = ["cores", "bytes"].includes(this.unit) ? 2 : 10;
      const [first, last] = [this.start, this.end].map((end) => end / Math.log(base));
      const powers = upTo(Math.floor(first), Math.ceil(last));
      const choice = (pattern, every) => powers
        .filter((power) => power % every === 0)
        .flatMap((power) => pattern.map((factor) => factor * base ** power))
        .filter(usable);
      const choices = upTo(1, powers.length).map((every) => choice([1], every));
      if (base === 10) choices.unshift(choice([1, 2, 5], 1));
      const ticks = choices.find((ticks) => ticks.length <= most);
      if (ticks?.length >= (this.high < 10 * base * this.low ? 3 : 2)) return ticks;
    }
    const rough = Math.max((this.high - this.low) / (most - 1), whole ? 1 : 0);
    const decade = 10 ** Math.floor(Math.log10(rough));
    const step = ([1, 2, 5].find((factor) => factor * decade >= rough) ?? 10) * decade;
    return upTo(0, most).map((place) => (Math.ceil(this.low / step) + place) * step).filter(usable);
  }

  label(value) {
    if (value === 0) return "0";
    if (this.unit === "seconds" && value >= 1e4) return `${powerOfTen(value)} s`;
    if (this.unit in UNITS) {
      const units = Object.entries(UNITS[this.unit]);
      const [name, size] = units.find(([, size]) => value >= 0.9995 * size) ?? units.at(-1);
      return `${grouped(rounded(value / size, 3))} ${name}`;
    }
    const asPower = this.high > 1e8 && this.high - this.low > 0.1 * this.high && value > 10;
    const suffix = { factor: "×", percent: "%" }[this.unit] ?? "";
    return (asPower ? powerOfTen(value) : grouped(rounded(value, 12))) + suffix;
  }

  labelWidth(size) {
    return Math.max(0, ...this.ticks.map((tick) => textWidth(this.label(tick), size)));
  }

  // Drops ticks until their labels stand side by side within `length`.
  makeRoom(length, size) {
    for (let most = MOST_TICKS - 1; most >= 3; most--) {
      const gaps = this.ticks.slice(1).map((tick, at) => this.share(tick) - this.share(this.ticks[at]));
      if (length * Math.min(1, ...gaps) < this.labelWidth(size) + size / 2) {
        this.ticks = this.chooseTicks(most);
      }
    }
  }
}
