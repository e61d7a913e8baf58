//! Bridges that let a processor drive an engine.
