//! Tests texts and `scale` on the circuit.

use spritegate::sim::{Backend, Frame};

use crate::rig::{frames, game, pads};

fn run(toml: &str, presses: &str) -> Vec<Frame> {
    frames(&game(toml), Backend::Native, &pads(presses))
}

#[test]
fn a_text_sees_a_button_in_the_first_picture_after_it_is_read() {
    let toml = "function.f.do = 'return held(b)'
        text = [{ position = [0, 0], text = 'A', if = 'held(a)' }, { position = [0, 8], text = '{f()}' }]";
    let pictures: Vec<_> = run(toml, "1 none, 1 a, 1 b, 1 none")
        .into_iter()
        .map(|it| it.pixels)
        .collect();
    assert_eq!(
        [1, 2, 3].map(|it| pictures[it] == pictures[0]),
        [false, false, true]
    );
}

#[test]
fn a_number_looks_as_its_digits_do() {
    let live = "
        variables.n = 7
        rule = [{ when = 'step', do = 'n = n * -15.5' }]
        text = [
            { position = [8, 8], text = '{{{n}}} and {n:04}!', scale = 2, color = '#0f0' },
            { position = [8, 40], text = 'low', if = 'n < 0' },
        ]";
    let fixed = |words: &str, more: &str| {
        let text = format!("{{ position = [8, 8], text = '{words}', scale = 2, color = '#0f0' }}");
        run(&format!("text = [{text}, {more}]"), "1 none")
            .remove(0)
            .pixels
    };
    let frames = run(live, "3 none");
    assert!(frames[0].pixels == fixed("{{7}} and 0007!", ""));
    let low = "{ position = [8, 40], text = 'low' }";
    assert!(frames[1].pixels == fixed("{{-109}} and -0109!", low));
    assert!(frames[2].pixels == fixed("{{1681}} and 1681!", ""));
}

#[test]
fn the_extreme_numbers_are_printed_at_the_screens_corners() {
    let live = "
        variables = { most = 8388607, nines = -99999, half = -0.5 }
        text = [
            { position = [0, 0], text = '{-most - 9} {most + 9} {nines} {half:03}' },
            { position = [632, 472], text = '{half + 1}' },
        ]";
    let fixed = "text = [
        { position = [0, 0], text = '-8388608 8388607 -99999 -001' },
        { position = [632, 472], text = '0' },
    ]";
    assert!(run(live, "1 none")[0].pixels == run(fixed, "1 none")[0].pixels);
}

#[test]
fn the_printable_characters_can_be_told_apart() {
    let all: String = ('!'..='~').collect();
    let text = |row: usize| {
        let words = all[47 * row..][..47].replace('{', "{{").replace('}', "}}");
        format!("[[text]]\nposition = [0, {}]\ntext = {words:?}\n", 8 * row).replace("\\'", "'")
    };
    let pixels = run(&(text(0) + &text(1)), "1 none").remove(0).pixels;
    let shape = |index: usize| -> Vec<u16> {
        let corner = index / 47 * 8 * 640 + index % 47 * 8;
        (0..64)
            .map(|at| pixels[corner + at / 8 * 640 + at % 8])
            .collect()
    };
    let shapes: std::collections::BTreeSet<_> = (0..95).map(shape).collect();
    assert_eq!(shapes.len(), 95);
}

#[test]
fn scale_draws_the_same_world_larger() {
    let world = "
        sprite = [{ position = [20, 9], velocity = [-3, 1.5], size = [5, 3], on_edge = 'wrap' }]
        text = [{ position = [30, 2], text = 'Ab' }]
        map = { rows = ' x', tiles.x.color = '#08f' }";
    let [small, twice, four_times] =
        [1, 2, 4].map(|scale| run(&format!("scale = {scale}{world}"), "9 none"));
    for (scale, large) in [(2, twice), (4, four_times)] {
        for (small, large) in small.iter().zip(large) {
            let source = |at: usize| small.pixels[at / 640 / scale * 640 + at % 640 / scale];
            assert!(
                large
                    .pixels
                    .iter()
                    .enumerate()
                    .all(|(at, &pixel)| pixel == source(at))
            );
        }
    }
}
