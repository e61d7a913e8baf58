//! Declares the keys of rules, promises, functions and variables.

use super::Shape::*;
use super::{Key, Shape, words};
use crate::groups::{RESPONSES, RIDE};
use crate::variables::MAX_ARRAY_VALUES;

pub(super) const VALUE: Shape = AnyOf(&[Number, Truth]);
/// A text names a constant or a kind of tile.
const FIRST_VALUES: Shape = List(&AnyOf(&[Number, Truth, Text]));
pub(super) const ANY_VARIABLE: Shape = AnyOf(&[FIRST_VALUES, Table("variable", &[VARIABLE])]);

keys! {
    RULE {
        /// The event that fires the rule, such as "start", "every 30", "press a" or "ball hits brick".
        when: Code,
        /// The rule fires only if this is not 0.
        if: Code,
        /// The rule runs once for each living sprite of this kind.
        for: Kind,
        /// One action, a list of them, or several lines.
        do: List(&Code),
        /// What errors and panels call the rule.
        name: Text,
    }

    BETWEEN {
        /// The two groups or kinds whose response this sets.
        between: Pair(&Kind),
        /// What the two do when they meet. With "ride", the second carries the first.
        response: AnyOf(&[Word(&words(RESPONSES)), Word(&[RIDE])]),
    }

    PROMISE {
        /// What reports call the promise.
        name: Text,
        /// An expression that is to be true after every step. before(E) is the value of E a step earlier.
        always: Code,
        /// The promise is about each living sprite of this kind.
        for: Kind,
    }

    FUNCTION {
        /// The names of the values that it takes.
        takes: List(&Text),
        /// Its statements, one on each line.
        do: List(&Code),
    }

    VARIABLE {
        /// The first value, or a list of them for an array.
        value: FIRST_VALUES,
        /// It is an array of this many values: a number, or the name of a constant.
        length: AnyOf(&[Whole(1, MAX_ARRAY_VALUES), Text]),
        /// It outlives a restart and the power.
        keep: Truth,
    }
}
