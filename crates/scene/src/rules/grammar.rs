//! This module parses the syntax of the rule language. The modules beside it resolve what the words mean.

use anyhow::{Result, anyhow, ensure};
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{
    alt, cut_err, delimited, eof, fail, opt, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode, StrContext};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser};

use crate::{Operator, spelling};

pub const LONGEST_TEXT: usize = 500;
pub const DEEPEST_NESTING: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Term<'a> {
    Number(&'a str),
    Name(&'a str),
    Field(&'a str, &'a str),
    Call(&'a str, Vec<Term<'a>>),
    Not(Box<Term<'a>>),
    Negate(Box<Term<'a>>),
    Multiply(Box<Term<'a>>, Box<Term<'a>>),
    Divide(Box<Term<'a>>, Box<Term<'a>>),
    Binary(Operator, Box<Term<'a>>, Box<Term<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement<'a> {
    /// The operator is that of `+=` or `-=`, and a plain `=` has none.
    Assign(Term<'a>, Option<Operator>, Term<'a>),
    /// This is two words followed by `at` and a point, as in `spawn bullet at 10, 20`.
    At([&'a str; 2], [Term<'a>; 2]),
    /// This is `move`, a name, `by` and two distances.
    Move(&'a str, [Term<'a>; 2]),
    Words(Vec<&'a str>),
}

pub fn expression(text: &str) -> Result<Term<'_>> {
    whole(text, either, "an operator, or the end")
}

pub fn action(text: &str) -> Result<Statement<'_>> {
    let assignment = (
        alt((field, name.map(Term::Name))),
        token(alt((
            "+=".value(Some(Operator::Add)),
            "-=".value(Some(Operator::Subtract)),
            "=".value(None),
        ))),
        cut_err(either),
    );
    let point = || cut_err((either, expect("`,` and then Y", token(",")), either));
    let placing = (name, name, keyword("at"), point());
    let moving = (keyword("move"), name, keyword("by"), point());
    let statement = alt((
        assignment.map(|(place, operator, value)| Statement::Assign(place, operator, value)),
        placing.map(|(verb, kind, _, (x, _, y))| Statement::At([verb, kind], [x, y])),
        moving.map(|(_, name, _, (x, _, y))| Statement::Move(name, [x, y])),
        (field, expect("`=`, `+=` or `-=`", fail::<_, (), _>))
            .map(|_| Statement::Words(Vec::new())),
        expect("an action, such as `remove ball` or `score += 1`", words).map(Statement::Words),
    ));
    whole(
        text,
        statement,
        "the end, since each action is a text of its own",
    )
}

pub fn trigger(text: &str) -> Result<Vec<&str>> {
    let words = expect("an event, such as `step` or `ball hits brick`", words);
    whole(text, words, "a word; a condition goes in `if`")
}

fn whole<'a, T>(
    text: &'a str,
    parser: impl Parser<&'a str, T, ErrMode<ContextError>>,
    after: &'static str,
) -> Result<T> {
    ensure!(
        text.len() <= LONGEST_TEXT,
        "this is {} characters long, and the limit is {LONGEST_TEXT}; keep a part of it in a variable",
        text.len()
    );
    // The parser recurses only at a bracket, so limiting their depth keeps the stack from overflowing.
    let depths = text.chars().scan(0_usize, |depth, letter| {
        *depth = (*depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        Some(*depth)
    });
    ensure!(
        depths.max().unwrap_or(0) <= DEEPEST_NESTING,
        "brackets nest at most {DEEPEST_NESTING} deep; keep a part of this in a variable"
    );
    let mut parser = delimited(blanks, parser, expect(after, eof));
    parser.parse(text).map_err(|error| {
        let expected = error.inner().context().find_map(|context| match context {
            StrContext::Label(expected) => Some(*expected),
            _ => None,
        });
        anyhow!(complaint(
            &text[error.offset()..],
            expected.unwrap_or(after)
        ))
    })
}

/// Writes the message for a syntax error. `rest` starts with the word at fault.
fn complaint(rest: &str, expected: &str) -> String {
    let is_alike = |a: char, b: char| is_letter(a) == is_letter(b) && !b.is_whitespace();
    let Some(first) = rest.chars().next() else {
        return format!("it ends too soon; expected {expected}");
    };
    let word = &rest[..rest
        .find(|next| !is_alike(first, next))
        .unwrap_or(rest.len())];
    let problem = match word {
        "*=" | "/=" => "there is only `=`, `+=` and `-=`; write it as in `score = score * 2`",
        "%" | "^" | "**" => {
            "there is no such operator; use `+`, `-`, `*` and `/`, or a rule with `every`"
        }
        "<" | "<=" | ">" | ">=" if !expected.contains("a value") => {
            "comparisons do not chain; write it as in `1 < score and score < 3`"
        }
        _ => "",
    };
    if !problem.is_empty() {
        return format!("`{word}` cannot stand here: {problem}");
    }
    let meant = match word {
        "=" | "===" | "is" => Some("=="),
        "<>" | "~=" => Some("!="),
        "=>" => Some(">="),
        "=<" => Some("<="),
        "&&" | "&" => Some("and"),
        "||" | "|" => Some("or"),
        "!" => Some("not"),
        "–" | "−" => Some("-"),
        "++" => Some("+= 1"),
        "--" => Some("-= 1"),
        "==" | ":=" if !expected.contains("operator") => Some("="),
        _ => spelling::within(1, word, &["and", "or"])
            .filter(|meant| word.len() > 1 && *meant != word),
    };
    let hint = meant.map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    format!("expected {expected}, but found `{word}`{hint}")
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Makes a failure of `parser` a syntax error that names `wanted`, instead of a reason to backtrack.
fn expect<'a, T>(
    wanted: &'static str,
    parser: impl Parser<&'a str, T, ErrMode<ContextError>>,
) -> impl Parser<&'a str, T, ErrMode<ContextError>> {
    cut_err(parser).context(StrContext::Label(wanted))
}

fn token<'a, T>(
    parser: impl Parser<&'a str, T, ErrMode<ContextError>>,
) -> impl Parser<&'a str, T, ErrMode<ContextError>> {
    terminated(parser, blanks)
}

/// Skips any Unicode white space, because text pasted from a web page may have no-break spaces.
fn blanks<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    take_while(0.., char::is_whitespace).parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let first = one_of(|letter: char| is_letter(letter) && !letter.is_numeric());
    token((first, take_while(0.., is_letter)).take()).parse_next(input)
}

fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, &'a str, ErrMode<ContextError>> {
    word.verify(move |word: &str| word == wanted)
}

fn name<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let is_operator = |word: &str| ["and", "or", "not"].contains(&word);
    word.verify(move |word: &str| !is_operator(word))
        .parse_next(input)
}

fn number<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let digits = alt(((digit1, opt((".", digit0))).void(), (".", digit1).void()));
    token(digits.take()).parse_next(input)
}

fn words<'a>(input: &mut &'a str) -> ModalResult<Vec<&'a str>> {
    repeat(1.., alt((word, number))).parse_next(input)
}

fn field<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    (
        name,
        token("."),
        expect("a name after the dot, such as `x`", word),
    )
        .map(|(owner, _, field)| Term::Field(owner, field))
        .parse_next(input)
}

fn atom<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let arguments = cut_err(separated(1.., either, token(",")));
    let call = (
        name,
        token("("),
        arguments,
        expect("`,` or `)`", token(")")),
    );
    alt((
        number.map(Term::Number),
        call.map(|(function, _, arguments, _)| Term::Call(function, arguments)),
        field,
        name.map(Term::Name),
        delimited(token("("), cut_err(either), expect("`)`", token(")"))),
        expect("a value, such as `3`, `score` or `ball.x`", fail),
    ))
    .parse_next(input)
}

/// Parses any number of `operator`s in front of an `operand`. `apply` makes the term for each.
fn prefixed<'a>(
    input: &mut &'a str,
    operator: impl Parser<&'a str, &'a str, ErrMode<ContextError>>,
    apply: fn(Box<Term<'a>>) -> Term<'a>,
    operand: fn(&mut &'a str) -> ModalResult<Term<'a>>,
) -> ModalResult<Term<'a>> {
    let (operators, term): (Vec<_>, _) = (repeat(0.., operator), operand).parse_next(input)?;
    Ok(operators.iter().fold(term, |term, _| apply(term.into())))
}

/// Parses `operand`s with up to `most` `operator`s between them. `join` makes the term for each operator, and
/// they associate to the left.
fn joined<'a, O>(
    input: &mut &'a str,
    most: usize,
    operator: impl Parser<&'a str, O, ErrMode<ContextError>>,
    join: fn(O, Box<Term<'a>>, Box<Term<'a>>) -> Term<'a>,
    operand: fn(&mut &'a str) -> ModalResult<Term<'a>>,
) -> ModalResult<Term<'a>> {
    let more = repeat(0..=most, (operator, cut_err(operand)));
    let (first, more): (_, Vec<(_, Term)>) = (operand, more).parse_next(input)?;
    Ok(more.into_iter().fold(first, |left, (operator, right)| {
        join(operator, left.into(), right.into())
    }))
}

fn signed<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    preceded(opt(token("+")), |input: &mut &'a str| {
        prefixed(input, token("-"), Term::Negate, atom)
    })
    .parse_next(input)
}

fn product<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let operator = token(alt((
        "*".value(Term::Multiply as fn(_, _) -> _),
        "/".value(Term::Divide as fn(_, _) -> _),
    )));
    joined(
        input,
        LONGEST_TEXT,
        operator,
        |term, a, b| term(a, b),
        signed,
    )
}

fn sum<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let operator = alt(("+".value(Operator::Add), "-".value(Operator::Subtract)));
    joined(input, LONGEST_TEXT, token(operator), Term::Binary, product)
}

fn comparison<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let operator = alt((
        "<=".value(Operator::LessOrEqual),
        ">=".value(Operator::GreaterOrEqual),
        "==".value(Operator::Equal),
        "!=".value(Operator::Unequal),
        "<".value(Operator::Less),
        ">".value(Operator::Greater),
    ));
    joined(input, 1, token(operator), Term::Binary, sum)
}

fn negation<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    prefixed(input, keyword("not"), Term::Not, comparison)
}

fn both<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let operator = keyword("and").value(Operator::And);
    joined(input, LONGEST_TEXT, operator, Term::Binary, negation)
}

fn either<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let operator = keyword("or").value(Operator::Or);
    joined(input, LONGEST_TEXT, operator, Term::Binary, both)
}
