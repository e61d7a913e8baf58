//! Mistakes in Tiled maps are refused.

use crate::shared::tiled::{edited, scene};

#[test]
fn mistakes_in_objects_give_the_maps_line() {
    for (old, new, parts) in [
        (
            "\"player\"",
            "\"playr\"",
            ["objects.tmx:12: object:", "for the class `player`"],
        ),
        (
            "\"color\" type",
            "\"colour\" type",
            ["objects.tmx:12: object:", "did you mean `color`"],
        ),
        (
            "\"1.5\"",
            "\"0.001\"",
            ["objects.tmx:18: object.velocity: 0.001 ", "1/256"],
        ),
        (
            "x=\"0\" y=\"32\"",
            "x=\"-3\" y=\"32\"",
            ["objects.tmx:12: object.position:", "solid edge"],
        ),
        (
            "x=\"112\"",
            "x=\"NaN\"",
            ["objects.tmx:26: object:", "must be a number"],
        ),
        (
            "\"author\"",
            "\"flip\"",
            ["objects.tmx:18: object:", "X and Y keys"],
        ),
    ] {
        edited("objects.tmx", old, new).refuses(&scene("objects.tmx"), &parts);
    }
}
