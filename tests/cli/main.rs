//! The `recurve` command, as its users run it. One test program links more quickly than many.

#![cfg(feature = "cli")]

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod check;
mod common;
#[cfg(unix)]
mod course;
mod exercise;
mod explain;
mod folders;
mod forecasts;
mod gates;
mod hanoi;
mod inputs;
mod measuring;
mod memory;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod programs;
mod reports;
#[cfg(unix)]
mod stepper;
mod tree;
mod tune;
