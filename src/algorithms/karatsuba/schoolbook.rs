//! Long multiplication: every limb by every limb. It is the quadratic method, and the leaf.

/// The limbs of one factor that stay in registers while the other factor goes by.
const ROWS: usize = 4;

pub(crate) fn multiply(a: &[u64], b: &[u64]) -> Vec<u64> {
    let mut product = vec![0; a.len() + b.len()];
    multiply_into(a, b, &mut product);
    product
}

/// Overwrites `product`, which is as long as both factors together.
pub(super) fn multiply_into(a: &[u64], b: &[u64], product: &mut [u64]) {
    product[..b.len()].fill(0);
    let (groups, rest) = a.as_chunks::<ROWS>();
    for (index, group) in groups.iter().enumerate() {
        add_rows(group, b, &mut product[index * ROWS..]);
    }
    for (index, &limb) in rest.iter().enumerate() {
        add_rows(&[limb], b, &mut product[groups.len() * ROWS + index..]);
    }
}

/// Adds `a · b` to the first `b.len()` limbs of `sum`, and overwrites the next `N` with the carry.
#[inline(always)]
fn add_rows<const N: usize>(a: &[u64; N], b: &[u64], sum: &mut [u64]) {
    let (low, high) = sum.split_at_mut(b.len());
    let mut carries = [0; N];
    for (limb, &factor) in low.iter_mut().zip(b) {
        let mut carry;
        (*limb, carry) = a[0].carrying_mul_add(factor, carries[0], *limb);
        for row in 1..N {
            (carries[row - 1], carry) = a[row].carrying_mul_add(factor, carries[row], carry);
        }
        carries[N - 1] = carry;
    }
    high[..N].copy_from_slice(&carries);
}
