//! A block that holds other blocks derives `Default` with this macro.
//!
//! The standard derive marks `default` for inlining, so every block's would be compiled again inside each block
//! above it. That would add half again to the machine code, and an edit to one block would rebuild most of it.

macro_rules! block_default {
    (
        $(#[$attribute:meta])* $visibility:vis struct $name:ident {
            $($(#[$comment:meta])* $field_visibility:vis $field:ident: $kind:ty,)*
        }
    ) => {
        impl Default for $name {
            #[inline(never)]
            fn default() -> Self {
                Self { $($field: Default::default(),)* }
            }
        }
    };
}
pub(crate) use block_default;
