"""Workloads of known growth. record.py describes the arguments."""

import bisect
import collections
import heapq
import itertools
import json
import math
import random
import sys
import time


def keys(n):
    return [random.random() for _ in range(n)]


def on(make, work):
    """A workload that makes its input off the clock."""

    def prepare(n):
        data = make(n)
        return lambda: work(data)

    return prepare


def mergesort(v):
    if len(v) < 2:
        return v
    left, right = mergesort(v[: len(v) // 2]), mergesort(v[len(v) // 2 :])
    out, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if right[j] < left[i]:
            out.append(right[j])
            j += 1
        else:
            out.append(left[i])
            i += 1
    return out + left[i:] + right[j:]


def quicksort(v):
    if len(v) < 2:
        return v
    return quicksort([x for x in v if x < v[0]]) + v[:1] + quicksort([x for x in v if x > v[0]])


def heapsort(v):
    heap = []
    for x in v:
        heapq.heappush(heap, x)
    return [heapq.heappop(heap) for _ in v]


def insertion_sort(v):
    v = v[:]
    for i, x in enumerate(v):
        while i and v[i - 1] > x:
            v[i] = v[i - 1]
            i -= 1
        v[i] = x


def crossing(v):
    if len(v) == 1:
        return v[0]
    left, right = v[: len(v) // 2], v[len(v) // 2 :]
    across = max(itertools.accumulate(reversed(left))) + max(itertools.accumulate(right))
    return max(crossing(left), crossing(right), across)


def kadane(v):
    best = here = 0
    for x in v:
        here = max(here + x - 0.5, 0)
        best = max(best, here)


def binary_search(n):
    key, low, high = random.random() * n, 0, n
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if middle < key else (low, middle)


def edit_distance(v):
    row = list(range(len(v) + 1))
    for a in v:
        new = [row[0] + 1]
        for j, b in enumerate(v):
            new.append(min(row[j] + (a != b), row[j + 1] + 1, new[j] + 1))
        row = new


def dedupe(v):
    out = []
    for x in v:
        if x not in out:
            out.append(x)


def matmul(m):
    return [[sum(a * b for a, b in zip(row, column)) for column in zip(*m)] for row in m]


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def hanoi(n, source=0, target=2):
    spare = 3 - source - target
    return n and hanoi(n - 1, source, spare) + 1 + hanoi(n - 1, spare, target)


def linked_list(v):
    head = None
    for x in v:
        head = [x, head]
    while head:
        head = head[1]


def word_counts(v):
    counts = {}
    for x in v:
        word = str(int(x * len(v)) + 1000000)
        counts[word] = counts.get(word, 0) + 1


def bubble_sort(v):
    v = v[:]
    for end in range(len(v), 1, -1):
        for i in range(1, end):
            if v[i - 1] > v[i]:
                v[i - 1], v[i] = v[i], v[i - 1]


def two_sum(v):
    seen = set()
    return sum(1 - x in seen or bool(seen.add(x)) for x in v)


def search_tree(v):
    root = [0.5, None, None]
    for x in v:
        node = root
        while node[1 + (x > node[0])]:
            node = node[1 + (x > node[0])]
        node[1 + (x > node[0])] = [x, None, None]


def selection_sort(v):
    v = v[:]
    while v:
        v.remove(min(v))


def big_number(n):
    return random.getrandbits(n) | 1 << n


def lookup(n):
    table = dict.fromkeys(range(n))
    return lambda: random.randrange(n) in table


WORKLOADS = {
    "dict_lookup": lookup,
    "list_length": on(keys, len),
    "binary_search": on(int, binary_search),
    "bisect": on(lambda n: sorted(keys(n)), lambda v: bisect.bisect(v, random.random())),
    "divisors": on(int, lambda n: sum(n % d == 0 for d in range(1, math.isqrt(n) + 1))),
    "sum": on(keys, sum),
    "kadane": on(keys, kadane),
    "squares": on(int, lambda n: [i * i for i in range(n)]),
    "set_build": on(keys, set),
    "deque": on(keys, lambda v: sum(collections.deque(v))),
    "counter": on(keys, lambda v: collections.Counter(int(x * 100) for x in v)),
    "join": on(keys, lambda v: ",".join(map(str, v))),
    "json": on(lambda n: json.dumps(keys(n)), json.loads),
    "reverse_copy": on(keys, lambda v: v[::-1]),
    "heapify": on(keys, lambda v: heapq.heapify(v[:])),
    "dict_build": on(keys, lambda v: {x: i for i, x in enumerate(v)}),
    "linked_list": on(keys, linked_list),
    "word_counts": on(keys, word_counts),
    "sort_pairs": on(keys, lambda v: sorted((x, i) for i, x in enumerate(v))),
    "bubble_sort": on(keys, bubble_sort),
    "two_sum": on(keys, two_sum),
    "ordered_dict": on(keys, collections.OrderedDict.fromkeys),
    "prefix_sums": on(keys, lambda v: list(itertools.accumulate(v))),
    "search_tree": on(keys, search_tree),
    "searches": on(lambda n: (range(n), keys(n)), lambda p: [bisect.bisect(p[0], x * len(p[0])) for x in p[1]]),
    "selection_sort": on(keys, selection_sort),
    "sorted": on(keys, sorted),
    "mergesort": on(keys, mergesort),
    "quicksort": on(keys, quicksort),
    "heapsort": on(keys, heapsort),
    "crossing": on(keys, crossing),
    "prime_count": on(int, lambda n: sum(sum(k % d == 0 for d in range(1, math.isqrt(k))) for k in range(n))),
    "big_multiply": on(lambda n: (big_number(n), big_number(n)), lambda pair: pair[0] * pair[1]),
    "big_divide": on(lambda n: (big_number(2 * n), big_number(n)), lambda pair: pair[0] // pair[1]),
    "insertion_sort": on(keys, insertion_sort),
    "edit_distance": on(keys, edit_distance),
    "dedupe": on(keys, dedupe),
    "concatenate": on(keys, lambda v: sum(([x] for x in v), [])),
    "matmul": on(lambda n: [keys(n) for _ in range(n)], matmul),
    "three_sum": on(keys, lambda v: sum(a + b < c for a, b, c in itertools.combinations(v, 3))),
    "fibonacci": on(int, fibonacci),
    "hanoi": on(int, hanoi),
}


def main(name, shortest, *sizes):
    random.seed(1)
    for n, repeats in itertools.groupby(map(int, sizes)):
        call = WORKLOADS[name](n)
        for _ in repeats:
            for calls in (4**k for k in itertools.count()):
                start = time.perf_counter()
                for _ in range(calls):
                    call()
                took = time.perf_counter() - start
                if took >= float(shortest):
                    print(f"{took / calls:.4g}")
                    break


main(*sys.argv[1:])
