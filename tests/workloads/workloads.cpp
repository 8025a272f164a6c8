// Workloads of known growth. record.py describes the arguments.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <deque>
#include <forward_list>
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
  {"stable_sort", on_keys([](Keys &v, long) { stable_sort(v.begin(), v.end()); return v[0]; })},
  {"heap_sort", on_keys([](Keys &v, long) { make_heap(v.begin(), v.end()); sort_heap(v.begin(), v.end()); return v[0]; })},
  {"multimap", on_keys([](Keys &v, long) { multimap<unsigned, int> all; for (auto x : v) all.emplace(x % 1000, 0); return all.size(); })},
  {"sort_strings", on_keys([](Keys &v, long) {
    vector<string> words;
    for (auto x : v) words.push_back(to_string(x));
    sort(words.begin(), words.end());
    return words[0].size(); })},
  {"searches", [](long n) -> Call { return [v = sorted_keys(n), wanted = keys(n)] {
    return long(count_if(wanted.begin(), wanted.end(), [&](auto x) { return binary_search(v.begin(), v.end(), x); })); }; }},
  {"fenwick", on_keys([](Keys &v, long n) {
    Keys tree(n + 1); long sum = 0;
    for (auto x : v) {
      for (long i = x % n; i; i &= i - 1) sum += tree[i];
      for (long i = x % n + 1; i <= n; i += i & -i) tree[i]++;
    }
    return sum; })},
  {"nth_element", on_keys([](Keys &v, long n) { nth_element(v.begin(), v.begin() + n / 2, v.end()); return v[n / 2]; })},
  {"window_maximum", on_keys([](Keys &v, long n) {
    deque<long> best; long sum = 0;
    for (long i = 0; i < n; i++) {
      while (!best.empty() && v[best.back()] <= v[i]) best.pop_back();
      best.push_back(i);
      if (best.front() <= i - 100) best.pop_front();
      sum += v[best.front()];
    }
    return sum; })},
  {"forward_list", on_keys([](Keys &v, long) { forward_list<unsigned> all(v.begin(), v.end()); all.reverse(); return all.front(); })},
  {"word_counts", on_keys([](Keys &v, long n) {
    unordered_map<string, int> counts;
    for (auto x : v) counts[to_string(x % n + 1000000)]++;
    return counts.size(); })},
  {"union_find", on_keys([](Keys &v, long n) {
    vector<long> up(n, -1);
    auto root = [&](long i) { while (up[i] >= 0) i = up[up[i]] < 0 ? up[i] : up[i] = up[up[i]]; return i; };
    for (long i = 0; i < n; i++)
      if (long a = root(i), b = root(v[i] % n); a != b) { if (up[a] > up[b]) swap(a, b); up[a] += up[b], up[b] = a; }
    return root(0); })},
  {"radix_sort", on_keys([](Keys &v, long) {
    for (int shift = 0; shift < 32; shift += 8) {
      vector<Keys> buckets(256);
      for (auto x : v) buckets[x >> shift & 255].push_back(x);
      v.clear();
      for (auto &bucket : buckets) v.insert(v.end(), bucket.begin(), bucket.end());
    }
    return v[0]; })},
  {"insertion_sort", on_keys([](Keys &v, long n) {
    for (long i = 1; i < n; i++) for (long j = i; j && v[j - 1] > v[j]; j--) swap(v[j - 1], v[j]);
    return v[0]; })},
  {"common_subsequence", on_keys([](Keys &v, long n) {
    Keys row(n + 1), next(n + 1);
    for (long i = 0; i < n; i++, swap(row, next))
      for (long j = 0; j < n; j++) next[j + 1] = v[i] % 4 == v[j] / 4 % 4 ? row[j] + 1 : max(row[j + 1], next[j]);
    return row[n]; })},
  {"matmul", [](long n) -> Call { return [n, a = keys(n * n)] {
    Keys c(n * n);
    for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) for (long k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * a[k * n + j];
    return long(accumulate(c.begin(), c.end(), 0u)); }; }},
  {"subset_sums", on_keys([](Keys &v, long) {
    Keys sums{0};
    for (auto x : v) for (size_t i = 0, size = sums.size(); i < size; i++) sums.push_back(sums[i] + x);
    return sums.back(); })},
  {"partial_sort", on_keys([](Keys &v, long n) { partial_sort(v.begin(), v.begin() + n / 2, v.end()); return v[0]; })},
  {"set_churn", on_keys([](Keys &v, long) { set<unsigned> all(v.begin(), v.end()); for (auto x : v) all.erase(x); return all.size(); })},
  {"bottom_up", on_keys([](Keys &v, long n) {
    for (long run = 1; run < n; run *= 2)
      for (long i = 0; i + run < n; i += 2 * run) inplace_merge(&v[i], &v[i + run], v.data() + min(n, i + 2 * run));
    return v[0]; })},
  {"sparse_table", on_keys([](Keys &v, long n) {
    for (long run = 1; 2 * run <= n; run *= 2) for (long i = 0; i + 2 * run <= n; i++) v[i] = min(v[i], v[i + run]);
    return v[0]; })},
  {"dijkstra", [](long n) -> Call { return [n, edges = keys(4 * n)] {
    vector<long> far(n, -1); priority_queue<pair<long, long>> open; open.emplace(0, 0);
    while (!open.empty()) {
      auto [near, at] = open.top(); open.pop();
      if (far[at] >= 0) continue;
      far[at] = -near;
      for (int e = 0; e < 4; e++) open.emplace(near - edges[4 * at + e] / 1000000, edges[4 * at + e] % n);
    }
    return far[1]; }; }},
  {"two_sum", on_keys([](Keys &v, long n) {
    unordered_set<long> seen; long pairs = 0;
    for (long x : v) pairs += seen.count(n - x % n), seen.insert(x % n);
    return pairs; })},
  {"hash_churn", on_keys([](Keys &v, long) {
    unordered_map<unsigned, long> all;
    for (auto x : v) all[x] = x;
    for (auto x : v) all.erase(x);
    return all.size(); })},
  {"list_filter", on_keys([](Keys &v, long) { list<unsigned> all(v.begin(), v.end()); all.remove_if([](auto x) { return x % 2; }); return all.size(); })},
  {"stable_partition", on_keys([](Keys &v, long) { return stable_partition(v.begin(), v.end(), [](auto x) { return x % 2; }) - v.begin(); })},
  {"append_text", on_keys([](Keys &v, long) { string text; for (auto x : v) text += to_string(x) + ' '; return text.size(); })},
  {"borders", on_keys([](Keys &v, long n) {
    Keys border(n);
    for (long i = 1, k = 0; i < n; border[i++] = k) {
      while (k && v[i] % 2 != v[k] % 2) k = border[k - 1];
      k += v[i] % 2 == v[k] % 2;
    }
    return border[n - 1]; })},
  {"knapsack", on_keys([](Keys &v, long n) {
    Keys best(n + 1);
    for (auto x : v) for (long room = n, size = x % 9 + 1; room >= size; room--) best[room] = max(best[room], best[room - size] + x % 1000);
    return best[n]; })},
  {"list_lookups", on_keys([](Keys &v, long) {
    list<unsigned> all(v.begin(), v.end());
    return count_if(v.begin(), v.end(), [&](auto x) { return find(all.begin(), all.end(), x) != all.end(); }); })},
  {"triples", on_keys([](Keys &v, long n) {
    long found = 0;
    for (long i = 0; i < n; i++) for (long j = 0; j < i; j++) for (long k = 0; k < j; k++) found += v[i] + v[j] < v[k];
    return found; })},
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
