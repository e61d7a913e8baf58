//! Declares every key of a scene file, with the shape of its value and a line of help.
//!
//! The loader refuses a key that is not declared here, and [`schema`] is made from the same declarations. So an
//! editor always offers the keys that the loader takes.

/// Declares the keys of a table. Each key's doc comment is its help.
macro_rules! keys {
    ($($(#[$about:meta])* $table:ident { $($(#[doc = $help:literal])+ $name:ident: $shape:expr,)+ })+) => {$(
        $(#[$about])*
        pub const $table: &[Key] = &[$(
            Key { name: stringify!($name), help: concat!($($help),+), shape: $shape },
        )+];
    )+};
}

pub mod map;
mod schema;
pub mod script;
pub mod sound;
pub mod sprite;
pub mod top;

pub use schema::schema;

#[derive(Clone, Copy)]
pub struct Key {
    name: &'static str,
    help: &'static str,
    shape: Shape,
}

impl AsRef<str> for Key {
    fn as_ref(&self) -> &str {
        self.name
    }
}

/// Says what a value may look like. The code that reads the value checks the rest, such as that a sprite is clear
/// of the walls.
#[derive(Clone, Copy)]
enum Shape {
    Truth,
    Number,
    /// The number is whole, and may have either sign.
    Integer,
    /// The number is whole, and from the first of these to the second.
    Whole(usize, usize),
    OneOf(&'static [usize]),
    Word(&'static [&'static str]),
    Text,
    Color,
    /// The text is the path of a file.
    File,
    /// The text names a kind of sprite.
    Kind,
    /// The text is in the language of the rules.
    Code,
    Pair(&'static Shape),
    /// A single value counts as a list of one.
    List(&'static Shape),
    /// The table has a name in the schema, and takes the keys of these groups.
    Table(&'static str, &'static [&'static [Key]]),
    /// The user names the table's keys.
    Named(&'static Shape),
    AnyOf(&'static [Shape]),
}

/// Returns the words of a reader's table of choices.
const fn words<T: Copy, const N: usize>(choices: [(&'static str, T); N]) -> [&'static str; N] {
    let (mut words, mut index) = ([""; N], 0);
    while index < N {
        words[index] = choices[index].0;
        index += 1;
    }
    words
}
