//! Matrix multiplication by its definition. Work: Θ(n³).

/// The innermost loop runs along rows, which is the quickest of the six orders.
pub(crate) fn multiply(side: usize, a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; side * side];
    for i in 0..side {
        for k in 0..side {
            let factor = a[i * side + k];
            for (sum, entry) in product[i * side..][..side].iter_mut().zip(&b[k * side..]) {
                *sum += factor * entry;
            }
        }
    }
    product
}
