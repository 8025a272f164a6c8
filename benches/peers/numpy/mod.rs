//! `sort` against numpy's, in one process. `RECURVE_ISA` does not cap numpy:
//! `NPY_DISABLE_CPU_FEATURES` does.

mod library;

use recurve::Experiment;
use recurve::mergesort::{self, Key};

use crate::row::{Row, Target};
use crate::{measure, random};
use library::{Dtype, Numpy};

/// Each size, with the least ratio that it is held to.
const SIZES: [(usize, f64); 3] = [(10_000, 1.0), (1_000_000, 1.0), (10_000_000, 0.9)];

pub(crate) fn rows() -> Vec<Row> {
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/numpy");
    let numpy = match Numpy::load(sources, concat!(env!("CARGO_TARGET_TMPDIR"), "/numpy-sorts.so"))
    {
        Ok(numpy) => numpy,
        Err(reason) => {
            eprintln!(
                "warning: no rows for numpy: {reason}. Set PYTHON to choose the interpreter."
            );
            return Vec::new();
        }
    };
    let mut rows = Vec::new();
    rows.extend(keys(&numpy, |bits| bits as i32));
    rows.extend(keys(&numpy, |bits| bits as i32 as f32));
    rows.extend(keys(&numpy, |bits| bits as i64));
    rows.extend(keys(&numpy, |bits| bits as i64 as f64));
    rows
}

fn keys<K: Key + Dtype + PartialEq + 'static>(numpy: &Numpy, make: fn(u64) -> K) -> [Row; 3] {
    let (name, peer) = (std::any::type_name::<K>(), format!("numpy {}", numpy.version));
    SIZES.map(|(n, least)| {
        let theirs = numpy.sort::<K>();
        let experiment = Experiment::new(name, move |n, seed| random(n, seed, make))
            .sizes([n])
            .changes("sort", |v| mergesort::sort(v))
            .changes(&peer, move |v| theirs(v));
        let run = measure(experiment, if n > 1_000_000 { 4 } else { 1 });
        Row::new(&format!("`sort`, {name}, n = {n}"), &run, "sort", &peer, Target::AtLeast(least))
    })
}
