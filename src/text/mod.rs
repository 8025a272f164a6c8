//! Text as people save and paste it.
