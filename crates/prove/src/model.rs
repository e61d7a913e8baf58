//! Reads numbers out of a run that z3 has found.

use dashu_int::UBig;
use z3::Model;
use z3::ast::BV;

/// Returns the values of `terms`. What the run leaves open is 0.
pub fn values_in(model: &Model, terms: &[BV]) -> Vec<UBig> {
    // z3 forgets what it has worked out between two calls, so the terms go in one.
    let value = joined(terms).map(|it| model.eval(&it, true).expect("the model is completed"));
    let text = value.map_or("#b0".to_owned(), |it| it.to_string());
    let radix = if text.starts_with("#x") { 16 } else { 2 };
    let mut rest = UBig::from_str_radix(&text[2..], radix).expect("a value is a numeral");
    let next = |term: &BV| {
        let (value, later) = std::mem::take(&mut rest).split_bits(term.get_size() as usize);
        rest = later;
        value
    };
    terms.iter().map(next).collect()
}

/// Concatenates the terms, with the first in the lowest bits.
fn joined(terms: &[BV]) -> Option<BV> {
    match terms {
        [] | [_] => terms.first().cloned(),
        _ => {
            let (low, high) = terms.split_at(terms.len() / 2);
            Some(joined(high)?.concat(joined(low)?))
        }
    }
}
