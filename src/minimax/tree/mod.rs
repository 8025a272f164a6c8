//! Explicit trees of any shape, searched step by step.
