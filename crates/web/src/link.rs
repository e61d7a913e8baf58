//! Validates a URL that a page links to.

use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use serde::Serialize;

/// A link is a relative, HTTP or HTTPS URL. Any other scheme, such as `javascript:`, could run code.
#[derive(Clone, Serialize)]
pub struct Link(String);

impl FromStr for Link {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Browsers drop spaces and line breaks from a scheme, so any early colon is taken to end one.
        let start = text.split(['/', '?', '#']).next().unwrap_or_default();
        let is_allowed = (start.split_once(':'))
            .is_none_or(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_lowercase()));
        ensure!(
            is_allowed && !text.trim().is_empty(),
            "give a path such as index.html, or an address that starts with https:// or http://"
        );
        Ok(Self(text.to_owned()))
    }
}
