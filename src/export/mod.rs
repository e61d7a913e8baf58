//! Stand-alone cores.
