import java.math.BigInteger;
import java.util.*;
import java.util.function.*;

/** Workloads of known growth. record.py describes the arguments. */
public class Workloads {
    static final Random random = new Random(1);
    static volatile long sink;

    static int[] keys(int n) {
        int[] v = new int[n];
        for (int i = 0; i < n; i++) v[i] = random.nextInt();
        return v;
    }

    static LongSupplier onKeys(int n, ToLongFunction<int[]> work) {
        int[] input = keys(n);
        return () -> work.applyAsLong(input.clone());
    }

    static <C extends Collection<Integer>> C filled(C collection, int[] v) {
        for (int x : v) collection.add(x);
        return collection;
    }

    static int[] mergesort(int[] v) {
        if (v.length < 2) return v;
        int[] a = mergesort(Arrays.copyOf(v, v.length / 2)), b = mergesort(Arrays.copyOfRange(v, v.length / 2, v.length));
        for (int i = 0, j = 0; i + j < v.length; ) v[i + j] = j == b.length || i < a.length && a[i] <= b[j] ? a[i++] : b[j++];
        return v;
    }

    static long crossing(int[] v, int from, int to) {
        if (to - from == 1) return v[from];
        int middle = (from + to) >>> 1;
        long left = Long.MIN_VALUE, right = Long.MIN_VALUE, sum = 0;
        for (int i = middle - 1; i >= from; i--) left = Math.max(left, sum += v[i]);
        sum = 0;
        for (int i = middle; i < to; i++) right = Math.max(right, sum += v[i]);
        return Math.max(left + right, Math.max(crossing(v, from, middle), crossing(v, middle, to)));
    }

    static long tribonacci(int n) { return n < 3 ? 1 : tribonacci(n - 1) + tribonacci(n - 2) + tribonacci(n - 3); }

    static long subsets(int[] v, int at, int sum) { return at == v.length ? sum & 1 : subsets(v, at + 1, sum) + subsets(v, at + 1, sum + v[at]); }

    static LongSupplier prepare(String name, int n) {
        switch (name) {
            case "deque_cycle": { var queue = filled(new ArrayDeque<>(), keys(n)); return () -> { queue.add(queue.remove()); return queue.size(); }; }
            case "binary_search": { int[] v = keys(n); Arrays.sort(v); return () -> Arrays.binarySearch(v, random.nextInt()); }
            case "tree_lookup": { var tree = filled(new TreeSet<>(), keys(n)); return () -> tree.contains(random.nextInt()) ? 1 : 0; }
            case "divisors": return () -> { long found = 0; for (long d = 1; d * d <= n; d++) if (n % d == 0) found++; return found; };
            case "kadane": return onKeys(n, v -> { long best = 0, here = 0; for (int x : v) best = Math.max(best, here = Math.max(here + x, 0)); return best; });
            case "array_list": return onKeys(n, v -> filled(new ArrayList<>(), v).size());
            case "hash_set": return onKeys(n, v -> filled(new HashSet<>(), v).size());
            case "builder": return onKeys(n, v -> { var text = new StringBuilder(); for (int x : v) text.append(x); return text.length(); });
            case "stream": return onKeys(n, v -> Arrays.stream(v).filter(x -> x % 3 == 0).mapToLong(x -> x).sum());
            case "list_middle": { var list = filled(new LinkedList<>(), keys(n)); return () -> list.get(n / 2); }
            case "arrays_sort": return onKeys(n, v -> { Arrays.sort(v); return v[0]; });
            case "list_sort": return onKeys(n, v -> { var list = filled(new ArrayList<>(), v); list.sort(null); return list.get(0); });
            case "mergesort": return onKeys(n, v -> mergesort(v)[0]);
            case "tree_set": return onKeys(n, v -> filled(new TreeSet<>(), v).size());
            case "crossing": return onKeys(n, v -> crossing(v, 0, n));
            case "big_multiply": { BigInteger a = new BigInteger(n, random), b = new BigInteger(n, random); return () -> a.multiply(b).bitLength(); }
            case "concatenate": return () -> { String text = ""; for (int i = 0; i < n; i++) text += "ab"; return text.length(); };
            case "indexed_list": { var list = filled(new LinkedList<>(), keys(n)); return () -> { long sum = 0; for (int i = 0; i < n; i++) sum += list.get(i); return sum; }; }
            case "insertion_sort": return onKeys(n, v -> {
                for (int i = 1; i < n; i++) { int x = v[i], j = i; for (; j > 0 && v[j - 1] > x; j--) v[j] = v[j - 1]; v[j] = x; }
                return v[0];
            });
            case "three_sum": return onKeys(n, v -> {
                long found = 0;
                for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) for (int k = 0; k < j; k++) if (v[i] + v[j] + v[k] == 0) found++;
                return found;
            });
            case "tribonacci": return () -> tribonacci(n);
            case "subsets": return onKeys(n, v -> subsets(v, 0, 0));
            default: throw new IllegalArgumentException(name);
        }
    }

    public static void main(String[] args) {
        LongSupplier call = null;
        for (int i = 2; i < args.length; i++) {
            if (i == 2 || !args[i].equals(args[i - 1])) call = prepare(args[0], Integer.parseInt(args[i]));
            long warm = System.nanoTime() + (i == 2 && !args[1].equals("0") ? 400_000_000 : 0);
            for (long calls = 1; ; calls *= 4) {
                long start = System.nanoTime();
                for (long c = 0; c < calls; c++) sink = call.getAsLong();
                double took = (System.nanoTime() - start) * 1e-9;
                if (took < Double.parseDouble(args[1])) continue;
                if (start >= warm) { System.out.println(took / calls); break; }
                calls = 1;
            }
        }
    }
}
