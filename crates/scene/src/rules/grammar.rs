//! This module parses the syntax of the rule language. The modules beside it resolve what the words mean.

use anyhow::{Result, anyhow, ensure};
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{
    alt, cut_err, delimited, eof, fail, not, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode, StrContext};
use winnow::token::{one_of, take_till, take_while};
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
    Element(&'a str, Box<Term<'a>>),
    Not(Box<Term<'a>>),
    Negate(Box<Term<'a>>),
    Binary(Operator, Box<Term<'a>>, Box<Term<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement<'a> {
    /// The operator is that of `+=` or the like, and a plain `=` has none.
    Assign(Term<'a>, Option<Operator>, Term<'a>),
    /// This is two words followed by `at` and a point, as in `spawn bullet at 10, 20`.
    At([&'a str; 2], [Term<'a>; 2]),
    /// This is `move`, a name, `by` and two distances.
    Move(&'a str, [Term<'a>; 2]),
    Words(Vec<&'a str>),
    Let(&'a str, Term<'a>),
    Call(Term<'a>),
    Goto(Term<'a>),
    Say(&'a str),
    Return(Option<Term<'a>>),
    Break,
    If(Term<'a>),
    /// A plain `else` has no condition.
    Else(Option<Term<'a>>),
    /// The fields are the counter's name and its two limits.
    Count(&'a str, [Term<'a>; 2]),
    /// The fields are the name of each sprite, and their kind.
    Each(&'a str, &'a str),
    End,
}

/// A statement that begins with one of these is no call, so no function can have their names.
pub const STATEMENT_WORDS: [&str; 9] = [
    "if", "else", "end", "for", "break", "let", "return", "goto", "say",
];

/// These stand within a statement, and are free to be names.
pub const JOINING_WORDS: [&str; 5] = ["in", "at", "by", "becomes", "shows"];

pub fn expression(text: &str) -> Result<Term<'_>> {
    whole(text, either, "an operator, or the end")
}

/// A scene's own names win over the words of statements, so whatever can start with a name is tried first.
pub fn statement(text: &str) -> Result<Statement<'_>> {
    anyhow::ensure!(
        !matches!(text.split_whitespace().collect::<Vec<_>>()[..], ["while", second, ..] if !second.ends_with('=')),
        "there is no `while`, since a frame's time must be bounded; use `for n in 0..100`, and leave it with `break`"
    );
    let change = (name, alt((keyword("becomes"), keyword("shows"))), name, eof);
    let point = || cut_err((either, expect("`,` and then Y", token(",")), either));
    let placing = (name, name, keyword("at"), point());
    let moving = (keyword("move"), name, keyword("by"), point());
    let statement = alt((
        assignment,
        change.map(|(sprite, verb, new, _)| Statement::Words(vec![sprite, verb, new])),
        control,
        placing.map(|(verb, kind, _, (x, _, y))| Statement::At([verb, kind], [x, y])),
        moving.map(|(_, name, _, (x, _, y))| Statement::Move(name, [x, y])),
        call.map(Statement::Call),
        (
            alt((field, element)),
            expect("`=`, `+=` or `-=`", fail::<_, (), _>),
        )
            .map(|_| Statement::End),
        expect("an action, such as `remove ball` or `score += 1`", words).map(Statement::Words),
    ));
    whole(
        text,
        statement,
        "the end, since each statement has a line of its own",
    )
}

fn assignment<'a>(input: &mut &'a str) -> ModalResult<Statement<'a>> {
    let tile = preceded(peek(keyword("tile")), call);
    let operator = alt((
        terminated(alt((additive, multiplicative)), "=").map(Some),
        "=".value(None),
    ));
    (
        alt((tile, element, field, name.map(Term::Name))),
        token(operator),
        cut_err(either),
    )
        .map(|(place, operator, value)| Statement::Assign(place, operator, value))
        .parse_next(input)
}

fn control<'a>(input: &mut &'a str) -> ModalResult<Statement<'a>> {
    let after = |word, rest: fn(&mut &'a str) -> ModalResult<Term<'a>>| {
        preceded(keyword(word), cut_err(rest))
    };
    let new_name = || expect("a name, such as `row`", name);
    let binding = (
        keyword("let"),
        new_name(),
        expect("`=`", token("=")),
        cut_err(either),
    );
    let quoted = |quote| {
        delimited(
            quote,
            take_till(0.., quote),
            expect("a closing quote", token(quote)),
        )
    };
    let words = expect(
        "a text in quotes, as in say \"Hello\"",
        alt((quoted('"'), quoted('\''))),
    );
    alt((
        after("if", either).map(Statement::If),
        preceded(keyword("else"), opt(after("if", either))).map(Statement::Else),
        keyword("end").value(Statement::End),
        keyword("break").value(Statement::Break),
        preceded(keyword("for"), cut_err(loop_head)),
        binding.map(|(_, name, _, value)| Statement::Let(name, value)),
        preceded(keyword("return"), alt((eof.value(None), either.map(Some))))
            .map(Statement::Return),
        after("goto", either).map(Statement::Goto),
        preceded(keyword("say"), words).map(Statement::Say),
    ))
    .parse_next(input)
}

fn loop_head<'a>(input: &mut &'a str) -> ModalResult<Statement<'a>> {
    let own = expect("a name, as in `for row in 0..10`", name).parse_next(input)?;
    expect("`in`, as in `for row in 0..10`", keyword("in")).parse_next(input)?;
    let limits = (either, expect("`..` and then a limit", token("..")), either);
    alt((
        terminated(name, eof).map(|kind| Statement::Each(own, kind)),
        limits.map(|(from, _, to)| Statement::Count(own, [from, to])),
    ))
    .parse_next(input)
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
        *depth = (*depth + usize::from("([".contains(letter)))
            .saturating_sub(usize::from(")]".contains(letter)));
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
        "^" | "**" | "//" => "there is no such operator; use `+`, `-`, `*`, `/` and `%`",
        "then" | "do" | ":" | "{" if expected.contains("the end") => {
            "a block starts on the next line, and closes with `end`; leave this out"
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

/// Parses a dot that does not begin the `..` of a loop.
fn dot<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    terminated(".", not(".")).parse_next(input)
}

fn number<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let digits = alt(((digit1, opt((dot, digit0))).void(), (".", digit1).void()));
    token(digits.take()).parse_next(input)
}

fn words<'a>(input: &mut &'a str) -> ModalResult<Vec<&'a str>> {
    repeat(1.., alt((word, number))).parse_next(input)
}

fn field<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    (
        name,
        token(dot),
        expect("a name after the dot, such as `x`", word),
    )
        .map(|(owner, _, field)| Term::Field(owner, field))
        .parse_next(input)
}

fn call<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let arguments = alt((
        peek(")").value(Vec::new()),
        cut_err(separated(1.., either, token(","))),
    ));
    (
        name,
        token("("),
        arguments,
        expect("`,` or `)`", token(")")),
    )
        .map(|(function, _, arguments, _)| Term::Call(function, arguments))
        .parse_next(input)
}

fn element<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    (name, token("["), cut_err(either), expect("`]`", token("]")))
        .map(|(array, _, index, _)| Term::Element(array, index.into()))
        .parse_next(input)
}

fn atom<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    alt((
        number.map(Term::Number),
        call,
        element,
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

/// Parses `operand`s with up to `most` `operator`s between them. They associate to the left.
fn joined<'a>(
    input: &mut &'a str,
    most: usize,
    operator: impl Parser<&'a str, Operator, ErrMode<ContextError>>,
    operand: fn(&mut &'a str) -> ModalResult<Term<'a>>,
) -> ModalResult<Term<'a>> {
    let more = repeat(0..=most, (operator, cut_err(operand)));
    let (first, more): (_, Vec<(_, Term)>) = (operand, more).parse_next(input)?;
    Ok(more.into_iter().fold(first, |left, (operator, right)| {
        Term::Binary(operator, left.into(), right.into())
    }))
}

fn signed<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    preceded(opt(token("+")), |input: &mut &'a str| {
        prefixed(input, token("-"), Term::Negate, atom)
    })
    .parse_next(input)
}

fn multiplicative(input: &mut &str) -> ModalResult<Operator> {
    let times = terminated("*", not("*")).value(Operator::Multiply);
    let over = terminated("/", not("/")).value(Operator::Divide);
    alt((times, over, "%".value(Operator::Modulo))).parse_next(input)
}

fn additive(input: &mut &str) -> ModalResult<Operator> {
    alt(("+".value(Operator::Add), "-".value(Operator::Subtract))).parse_next(input)
}

fn product<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    joined(input, LONGEST_TEXT, token(multiplicative), signed)
}

fn sum<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    joined(input, LONGEST_TEXT, token(additive), product)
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
    joined(input, 1, token(operator), sum)
}

fn negation<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    prefixed(input, keyword("not"), Term::Not, comparison)
}

fn both<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let operator = keyword("and").value(Operator::And);
    joined(input, LONGEST_TEXT, operator, negation)
}

fn either<'a>(input: &mut &'a str) -> ModalResult<Term<'a>> {
    let operator = keyword("or").value(Operator::Or);
    joined(input, LONGEST_TEXT, operator, both)
}
