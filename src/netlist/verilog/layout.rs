//! Lays lines of Verilog out: indents, comments and lists.

use crate::netlist::comments;

const LINE_LENGTH: usize = 100;

pub fn enclosed(
    opening: String,
    inside: impl IntoIterator<Item = String>,
    closing: &str,
) -> Vec<String> {
    let inside = inside.into_iter().map(|line| indented(&line));
    ([opening].into_iter().chain(inside))
        .chain([closing.to_owned()])
        .collect()
}

pub fn indented(line: &str) -> String {
    format!("  {line}").trim_end().to_owned()
}

pub fn comment(text: &str) -> impl Iterator<Item = String> {
    text.lines()
        .map(|line| format!("// {line}").trim_end().to_owned())
}

/// The comment goes beside the code if there is room, and else above it.
pub fn commented(code: String, about: Option<&comments::Field>) -> Vec<String> {
    match about.map_or("", |field| field.text) {
        "" => vec![code],
        text if !text.contains('\n') && code.len() + text.len() < LINE_LENGTH => {
            vec![format!("{code}  // {text}")]
        }
        text => comment(text).chain([code]).collect(),
    }
}

/// A list with commas, on as few lines as will hold it.
pub fn filled(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + 8 < LINE_LENGTH => {
                *line += &format!(", {item}")
            }
            Some(line) => {
                line.push(',');
                lines.push(item);
            }
            None => lines.push(item),
        }
    }
    lines
}
