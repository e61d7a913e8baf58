//! Passes messages between this module and its host, which is `app/workers/module.js`.
//!
//! A message is a list of byte strings: each file's name and then its contents, and last the JSON.

use std::cell::RefCell;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use scene::Project;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the next part of a message.
    fn take(part: *const u8, length: usize);
    /// Acts on the message that has been sent, and delivers a reply before it returns.
    safe fn reply();
}

thread_local! {
    static INBOX: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

pub struct Message {
    body: Value,
    files: Project,
}

impl Message {
    pub fn new(
        body: Value,
        files: impl IntoIterator<Item = (impl Into<PathBuf>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(name, bytes)| (name.into(), bytes.into()))
            .collect();
        Self { body, files }
    }
}

impl From<Value> for Message {
    fn from(body: Value) -> Self {
        let files = Project::new();
        Self { body, files }
    }
}

/// Returns room for the next part of an incoming message, which the host then fills.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| inbox.push_mut(vec![0; length]).as_mut_ptr())
}

pub fn receive<T: DeserializeOwned>() -> Result<(T, Project)> {
    let mut parts = INBOX.take().into_iter();
    let body = serde_json::from_slice(&parts.next_back().context("there is no message")?)?;
    let mut files = Project::new();
    while let Some((name, bytes)) = parts.next().zip(parts.next()) {
        files.insert(String::from_utf8(name)?.into(), bytes);
    }
    Ok((body, files))
}

pub fn send(Message { body, files }: &Message) {
    // SAFETY: the host only reads these bytes.
    let send_part = |part: &[u8]| unsafe { take(part.as_ptr(), part.len()) };
    for (name, bytes) in files {
        send_part(name.to_string_lossy().as_bytes());
        send_part(bytes);
    }
    send_part(body.to_string().as_bytes());
}

pub fn send_error(error: String) {
    send(&json!({ "error": error }).into());
}

/// Sends the host a request in the middle of answering one, and returns its reply.
pub fn ask<T: DeserializeOwned>(request: &Message) -> Result<(T, Project)> {
    send(request);
    reply();
    receive()
}

/// Tells the window how far an answer has got.
pub fn report(progress: Value) -> Result<()> {
    ask::<IgnoredAny>(&json!({ "type": "report", "progress": progress }).into())?;
    Ok(())
}
