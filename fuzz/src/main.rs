//! Feeds libFuzzer's inputs to the parser that `$PARSER` names.

#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("$PARSER"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| recurve::cli::fuzz(&PARSER, bytes));
