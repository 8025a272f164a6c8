// Workloads of known growth. record.py describes the arguments.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <functional>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <random>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
using namespace std;
using Keys = vector<unsigned>;
using Call = function<long()>;

mt19937 rng(1);
Keys keys(long n) { Keys v(n); for (auto &x : v) x = rng(); return v; }
Keys sorted_keys(long n) { Keys v(n); unsigned at = 0; for (auto &x : v) x = at += rng() % (~0u / n); return v; }

long fibonacci(long n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
long ternary(long n, long sum) { return n ? ternary(n - 1, sum) ^ ternary(n - 1, sum + n) ^ ternary(n - 1, sum * 3) : sum; }
void stooge(unsigned *v, long n) {
  if (v[0] > v[n - 1]) swap(v[0], v[n - 1]);
  if (n > 2) stooge(v, n - n / 3), stooge(v + n / 3, n - n / 3), stooge(v, n - n / 3);
}
void quicksort(unsigned *v, long n) {
  if (n < 2) return;
  long below = 0;
  for (long i = 0; i < n - 1; i++) if (v[i] < v[n - 1]) swap(v[i], v[below++]);
  swap(v[below], v[n - 1]);
  quicksort(v, below), quicksort(v + below + 1, n - below - 1);
}
void fft(vector<complex<double>> &v) {
  size_t half = v.size() / 2;
  if (!half) return;
  vector<complex<double>> even(half), odd(half);
  for (size_t i = 0; i < half; i++) even[i] = v[2 * i], odd[i] = v[2 * i + 1];
  fft(even), fft(odd);
  for (size_t i = 0; i < half; i++) {
    auto turned = polar(1.0, -M_PI * i / half) * odd[i];
    v[i] = even[i] + turned, v[i + half] = even[i] - turned;
  }
}
void bitonic(Keys &v) {
  for (size_t block = 2; block <= v.size(); block *= 2)
    for (size_t gap = block / 2; gap; gap /= 2)
      for (size_t i = 0; i < v.size(); i++)
        if ((i ^ gap) > i) {
          unsigned low = min(v[i], v[i ^ gap]), high = max(v[i], v[i ^ gap]);
          v[i] = i & block ? high : low, v[i ^ gap] = i & block ? low : high;
        }
}

// A call that works on a copy of n random keys.
template <class Work> function<Call(long)> on_keys(Work work) {
  return [=](long n) -> Call { return [=, input = keys(n)] { Keys v = input; return long(work(v, n)); }; };
}

const map<string, function<Call(long)>> workloads = {
  {"heap_top", [](long n) -> Call { auto v = keys(n); make_heap(v.begin(), v.end()); return [v] { return long(v[0] + rng()); }; }},
  {"gcd", [](long n) -> Call { return [pick = uniform_int_distribution<long>(n, 2 * n)]() mutable {
    long a = pick(rng), b = pick(rng);
    while (b) a = exchange(b, a % b);
    return a; }; }},
  {"lower_bound", [](long n) -> Call { return [v = sorted_keys(n)] { return lower_bound(v.begin(), v.end(), rng()) - v.begin(); }; }},
  {"set_find", [](long n) -> Call { auto v = keys(n); return [s = set<unsigned>(v.begin(), v.end())] { return long(s.count(rng())); }; }},
  {"jump_search", [](long n) -> Call { return [n, v = sorted_keys(n)] {
    long step = sqrt(n), at = 0; unsigned key = rng();
    while (at + step < n && v[at + step] < key) at += step;
    while (at < n && v[at] < key) at++;
    return at; }; }},
  {"make_heap", on_keys([](Keys &v, long) { make_heap(v.begin(), v.end()); return v[0]; })},
  {"prefix_sums", on_keys([](Keys &v, long) { partial_sum(v.begin(), v.end(), v.begin()); return v.back(); })},
  {"shuffle", on_keys([](Keys &v, long) { shuffle(v.begin(), v.end(), rng); return v[0]; })},
  {"push_back", [](long n) -> Call { return [n] { vector<long> v; for (long i = 0; i < n; i++) v.push_back(i); return v[n / 2]; }; }},
  {"counting_sort", on_keys([](Keys &v, long) {
    vector<long> count(4096); for (auto x : v) count[x % 4096]++;
    auto out = v.begin(); for (int k = 0; k < 4096; k++) out = fill_n(out, count[k], k);
    return v[0]; })},
  {"unordered_set", on_keys([](Keys &v, long) { return unordered_set<unsigned>(v.begin(), v.end()).size(); })},
  {"unordered_map", on_keys([](Keys &v, long n) { unordered_map<unsigned, long> seen; for (auto x : v) seen[x % n]++; return seen.size(); })},
  {"list", on_keys([](Keys &v, long) { list<unsigned> l(v.begin(), v.end()); l.reverse(); return accumulate(l.begin(), l.end(), 0L); })},
  {"list_sort", on_keys([](Keys &v, long) { list<unsigned> l(v.begin(), v.end()); l.sort(); return l.front(); })},
  {"map", on_keys([](Keys &v, long) { map<unsigned, string> names; for (auto x : v) names[x] = to_string(x); return names.size(); })},
  {"sort", on_keys([](Keys &v, long) { sort(v.begin(), v.end()); return v[0]; })},
  {"to_string", on_keys([](Keys &v, long) { string s; for (auto x : v) s += to_string(x); return s.size(); })},
  {"breadth_first", [](long n) -> Call { return [n, edges = keys(4 * n)] {
    vector<bool> seen(n); Keys queue{0};
    for (size_t i = 0; i < queue.size(); i++)
      for (int e = 0; e < 4; e++) if (unsigned to = edges[4 * queue[i] + e] % n; !seen[to]) seen[to] = true, queue.push_back(to);
    return long(queue.size()); }; }},
  {"quicksort", on_keys([](Keys &v, long n) { quicksort(v.data(), n); return v[0]; })},
  {"sort_sorted", [](long n) -> Call { return [v = sorted_keys(n)]() mutable { sort(v.begin(), v.end()); return long(v[0]); }; }},
  {"set_build", on_keys([](Keys &v, long) { return set<unsigned>(v.begin(), v.end()).size(); })},
  {"priority_queue", on_keys([](Keys &v, long) {
    priority_queue<unsigned> heap; long sum = 0;
    for (auto x : v) heap.push(x);
    for (; !heap.empty(); heap.pop()) sum += heap.top();
    return sum; })},
  {"fft", on_keys([](Keys &v, long) { vector<complex<double>> c(v.begin(), v.end()); fft(c); return c[0].real(); })},
  {"increasing_run", on_keys([](Keys &v, long) {
    Keys tails;
    for (auto x : v) { auto at = lower_bound(tails.begin(), tails.end(), x); if (at == tails.end()) tails.push_back(x); else *at = x; }
    return tails.size(); })},
  {"bitonic", on_keys([](Keys &v, long) { bitonic(v); return v[0]; })},
  {"selection_sort", on_keys([](Keys &v, long) { for (auto i = v.begin(); i != v.end(); ++i) iter_swap(i, min_element(i, v.end())); return v[0]; })},
  {"bubble_sort", on_keys([](Keys &v, long n) {
    for (long end = n; end > 1; end--) for (long i = 1; i < end; i++) if (v[i - 1] > v[i]) swap(v[i - 1], v[i]);
    return v[0]; })},
  {"erase_front", on_keys([](Keys &v, long) { long sum = 0; for (; !v.empty(); v.erase(v.begin())) sum += v[0]; return sum; })},
  {"transpose", [](long n) -> Call { return [n, m = keys(n * n)]() mutable {
    for (long i = 0; i < n; i++) for (long j = 0; j < i; j++) swap(m[i * n + j], m[j * n + i]);
    return long(m[1]); }; }},
  {"floyd_warshall", [](long n) -> Call { return [n, input = keys(n * n)] {
    Keys d = input;
    for (long k = 0; k < n; k++) for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) d[i * n + j] = min(d[i * n + j], d[i * n + k] / 2 + d[k * n + j] / 2);
    return long(d[1]); }; }},
  {"stooge_sort", on_keys([](Keys &v, long n) { stooge(v.data(), n); return v[0]; })},
  {"fibonacci", [](long n) -> Call { return [n] { return fibonacci(n); }; }},
  {"ternary", [](long n) -> Call { return [n] { return ternary(n, rng()); }; }},
};

int main(int count, char **args) {
  auto now = [] { return chrono::duration<double>(chrono::steady_clock::now().time_since_epoch()).count(); };
  volatile long sink = 0;
  Call call;
  for (long i = 3, last = -1; i < count; i++) {
    long n = stol(args[i]);
    if (n != exchange(last, n)) call = workloads.at(args[1])(n);
    for (long calls = 1;; calls *= 4) {
      double start = now();
      for (long c = 0; c < calls; c++) sink = sink + call();
      double took = now() - start;
      if (took >= stod(args[2])) { printf("%.4g\n", took / calls); break; }
    }
  }
}
