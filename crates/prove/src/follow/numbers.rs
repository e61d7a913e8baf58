//! Applies BTOR2's operators to plain numbers of any width. A test compares each with z3's.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use z3::ast::BV;

/// This is a number, and its width in bits.
pub type Operand<'a> = (&'a UBig, usize);
/// An operator takes two operands and the result's width. One that needs no second operand gets a plain number there.
pub type Operator = fn(Operand, Operand, usize) -> UBig;

fn ones(width: usize) -> UBig {
    (UBig::ONE << width) - UBig::ONE
}

fn cut(mut number: UBig, width: usize) -> UBig {
    number.clear_high_bits(width);
    number
}

fn signed((number, width): Operand) -> IBig {
    IBig::from(number.clone()) - (IBig::from(u8::from(number.bit(width - 1))) << width)
}

fn unsigned(number: IBig, width: usize) -> UBig {
    (number & IBig::from(ones(width))).unsigned_abs()
}

/// Returns a shift's distance, or the width if it is further.
fn distance(by: Operand, width: usize) -> usize {
    usize::try_from(by.0).map_or(width, |it| it.min(width))
}

pub fn operator(name: &str) -> Operator {
    match name {
        "not" => |a, _, width| a.0 ^ ones(width),
        "neg" => |a, _, width| unsigned(-signed(a), width),
        "redor" => |a, _, _| (!a.0.is_zero()).into(),
        "redand" => |a, _, _| (a.0.count_ones() == a.1).into(),
        "redxor" => |a, _, _| (a.0.count_ones() % 2).into(),
        "uext" => |a, _, _| a.0.clone(),
        "sext" => |a, _, width| unsigned(signed(a), width),
        "slice" => |a, low, width| cut(a.0 >> distance(low, a.1), width),
        "and" => |a, b, _| a.0 & b.0,
        "or" => |a, b, _| a.0 | b.0,
        "xor" => |a, b, _| a.0 ^ b.0,
        "xnor" => |a, b, width| a.0 ^ b.0 ^ ones(width),
        "nand" => |a, b, width| (a.0 & b.0) ^ ones(width),
        "nor" => |a, b, width| (a.0 | b.0) ^ ones(width),
        "add" => |a, b, width| cut(a.0 + b.0, width),
        "sub" => |a, b, width| cut((UBig::ONE << width) + a.0 - b.0, width),
        "mul" => |a, b, width| cut(a.0 * b.0, width),
        "udiv" => |a, b, width| {
            if b.0.is_zero() {
                ones(width)
            } else {
                a.0 / b.0
            }
        },
        "urem" => |a, b, _| {
            if b.0.is_zero() {
                a.0.clone()
            } else {
                a.0 % b.0
            }
        },
        "sdiv" => |a, b, width| match b.0.is_zero() {
            true if a.0.bit(width - 1) => UBig::ONE,
            true => ones(width),
            false => unsigned(signed(a) / signed(b), width),
        },
        "srem" => |a, b, width| {
            if b.0.is_zero() {
                a.0.clone()
            } else {
                unsigned(signed(a) % signed(b), width)
            }
        },
        "sll" => |a, by, width| cut(a.0 << distance(by, width), width),
        "srl" => |a, by, width| a.0 >> distance(by, width),
        "sra" => |a, by, width| unsigned(signed(a) >> distance(by, width), width),
        "concat" => |a, b, _| (a.0 << b.1) | b.0,
        "eq" => |a, b, _| (a.0 == b.0).into(),
        "neq" => |a, b, _| (a.0 != b.0).into(),
        "ult" => |a, b, _| (a.0 < b.0).into(),
        "ulte" => |a, b, _| (a.0 <= b.0).into(),
        "ugt" => |a, b, _| (a.0 > b.0).into(),
        "ugte" => |a, b, _| (a.0 >= b.0).into(),
        "slt" => |a, b, _| (signed(a) < signed(b)).into(),
        "slte" => |a, b, _| (signed(a) <= signed(b)).into(),
        "sgt" => |a, b, _| (signed(a) > signed(b)).into(),
        "sgte" => |a, b, _| (signed(a) >= signed(b)).into(),
        _ => unreachable!("the reader lets no `{name}` through"),
    }
}

pub fn from_digits(binary: &str) -> UBig {
    UBig::from_str_radix(binary, 2).expect("a constant is binary")
}

pub fn constant(number: &UBig, width: u32) -> BV {
    crate::operators::constant(&format!("{number:0width$b}", width = width as usize))
}

pub fn random(rng: &mut fastrand::Rng, width: usize) -> UBig {
    let bytes: Vec<_> = (0..width.div_ceil(8)).map(|_| rng.u8(..)).collect();
    cut(UBig::from_le_bytes(&bytes), width)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::values_in;
    use crate::operators::{binary, unary};

    #[test]
    fn every_operator_agrees_with_z3() {
        let names = "and or xor xnor nand nor add sub mul udiv urem sdiv srem sll srl sra concat eq neq ult ulte ugt ugte slt slte sgt sgte";
        let (mut rng, solver) = (fastrand::Rng::with_seed(1), z3::Solver::new());
        solver.check();
        let model = solver.get_model().unwrap();
        for width in [1, 3, 3, 3, 8, 64, 65, 200].repeat(12) {
            let (a, short) = (random(&mut rng, width), rng.usize(1..=width));
            let (b, low) = (random(&mut rng, short), rng.usize(..width));
            let [x, y] = [&a, &b].map(|it| constant(it, width as u32));
            let require = |name: &str, second: &UBig, term: BV| {
                let own = operator(name)((&a, width), (second, width), term.get_size() as usize);
                assert_eq!(
                    own,
                    values_in(&model, &[term])[0],
                    "{name} of {a} and {second} in {width} bits"
                );
            };
            for name in names.split(' ') {
                require(name, &b, binary(name, &x, &y));
            }
            for name in ["not", "neg", "redor", "redand", "redxor"] {
                require(name, &b, unary(name, &x, &[]).unwrap());
            }
            for name in ["uext", "sext"] {
                require(name, &b, unary(name, &x, &[low]).unwrap());
            }
            require(
                "slice",
                &low.into(),
                unary("slice", &x, &[rng.usize(low..width), low]).unwrap(),
            );
        }
    }
}
