// Workloads of known growth. record.py describes the arguments.
const keys = (n) => Array.from({ length: n }, Math.random);
const on = (make, work) => (n) => {
  const input = make(n);
  return () => work(input);
};

function mergesort(v) {
  if (v.length < 2) return v;
  const a = mergesort(v.slice(0, v.length >> 1)), b = mergesort(v.slice(v.length >> 1)), out = [];
  for (let i = 0, j = 0; out.length < v.length; ) out.push(j === b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++]);
  return out;
}

function heapsort(input) {
  const v = input.slice();
  const sift = (at, end) => {
    for (let child; (child = 2 * at + 1) < end; at = child) {
      if (child + 1 < end && v[child + 1] > v[child]) child++;
      if (v[at] >= v[child]) return;
      const x = v[at]; v[at] = v[child]; v[child] = x;
    }
  };
  for (let i = v.length >> 1; i >= 0; i--) sift(i, v.length);
  for (let end = v.length - 1; end > 0; end--) { const x = v[0]; v[0] = v[end]; v[end] = x; sift(0, end); }
  return v;
}

function quickselect(v, k) {
  const below = v.filter((x) => x < v[0]);
  if (k === below.length) return v[0];
  return k < below.length ? quickselect(below, k) : quickselect(v.filter((x) => x > v[0]), k - below.length - 1);
}

function karatsuba(a, b) {
  const n = a.length, half = n >> 1, out = new Array(2 * n).fill(0);
  if (n <= 16) { a.forEach((x, i) => b.forEach((y, j) => (out[i + j] += x * y))); return out; }
  const folded = (v) => v.slice(half).map((x, i) => x + (i < half ? v[i] : 0));
  const low = karatsuba(a.slice(0, half), b.slice(0, half)), high = karatsuba(a.slice(half), b.slice(half));
  karatsuba(folded(a), folded(b)).forEach((x, i) => (out[i + half] += x));
  low.forEach((x, i) => { out[i] += x; out[i + half] -= x; });
  high.forEach((x, i) => { out[i + 2 * half] += x; out[i + half] -= x; });
  return out;
}

function power(exponent) {
  let result = 1;
  for (let base = 3; exponent >= 1; exponent = Math.floor(exponent / 2), base = (base * base) % 1000003)
    result = (result * (exponent % 2 ? base : 1)) % 1000003;
  return result;
}

function harmonic(n) {
  const divisors = new Uint16Array(n + 1);
  for (let d = 1; d <= n; d++) for (let k = d; k <= n; k += d) divisors[k]++;
  return divisors;
}

function closestPair(v) {
  let best = Infinity;
  for (let i = 0; i < v.length; i++) for (let j = 0; j < i; j++) best = Math.min(best, Math.abs(v[i] - v[j]));
  return best;
}

function matmul(m) {
  return m.map((row) => row.map((_, j) => row.reduce((sum, x, k) => sum + x * m[k][j], 0)));
}

const squareRoot = (n) => { let root = 0; while (root * root < n) root++; return root; };
const fibonacci = (n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
const paths = (n) => (n ? paths(n - 1) + paths(n - 1) : 1);

const workloads = {
  push_pop: on(keys, (v) => v.push(v.pop())),
  map_get: on((n) => new Map(keys(n).entries()), (map) => map.get(Math.floor(Math.random() * map.size))),
  power: on(Number, power),
  square_root: on(Number, squareRoot),
  reduce: on(keys, (v) => v.reduce((a, b) => a + b)),
  map_filter: on(keys, (v) => v.map((x) => 2 * x).filter((x) => x > 1)),
  index_of: on(keys, (v) => v.indexOf(2)),
  set_build: on(keys, (v) => new Set(v)),
  stringify: on(keys, JSON.stringify),
  regex: on((n) => "lorem ipsum 42 ".repeat(n), (text) => text.replace(/\d+/g, "x").length),
  quickselect: on(keys, (v) => quickselect(v, Math.floor(Math.random() * v.length))),
  sort: on(keys, (v) => v.slice().sort((a, b) => a - b)),
  typed_sort: on(keys, (v) => Float64Array.from(v).sort()),
  mergesort: on(keys, mergesort),
  heapsort: on(keys, heapsort),
  harmonic: on(Number, harmonic),
  karatsuba: on(keys, (v) => karatsuba(v, v)),
  closest_pair: on(keys, closestPair),
  unique: on(keys, (v) => v.filter((x, i) => v.indexOf(x) === i)),
  spread: on(keys, (v) => v.reduce((all, x) => [...all, x], [])),
  backtracking: on((n) => " ".repeat(n) + "x", (text) => /\s+$/.test(text)),
  matmul: on((n) => keys(n).map(() => keys(n)), matmul),
  fibonacci: on(Number, fibonacci),
  paths: on(Number, paths),
};

const [name, shortest, ...sizes] = process.argv.slice(2);
let call;
sizes.forEach((n, i) => {
  if (n !== sizes[i - 1]) call = workloads[name](Number(n));
  const warm = process.hrtime.bigint() + (i === 0 && shortest !== "0" ? 200_000_000n : 0n);
  for (let calls = 1; ; calls *= 4) {
    const start = process.hrtime.bigint();
    for (let c = 0; c < calls; c++) globalThis.sink = call();
    const took = Number(process.hrtime.bigint() - start) * 1e-9;
    if (took < Number(shortest)) continue;
    if (start >= warm) return console.log(took / calls);
    calls = 1;
  }
});
