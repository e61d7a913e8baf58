//! Runs the FPGA tools through the host, which has them as WebAssembly and keeps their folder in memory.

use anyhow::{Context, Result};
use serde::de::IgnoredAny;
use serde_json::json;

use crate::messages::{Message, ask, report};
use fpga::{Board, Exit, Workbench};
use platform::tools::{Tool, version_in};

/// The site has the tools for this family only.
const FAMILY: &str = "iCE40";

pub fn can_build(board: &Board) -> bool {
    board.part.family.spec().name == FAMILY
}

pub struct BrowserTools;

impl Workbench for BrowserTools {
    fn version(&self, tool: Tool) -> Result<Option<String>> {
        let Some(flag) = tool.version_flag() else {
            return Ok(None);
        };
        let log = format!("{tool}.log");
        self.run(tool, &[flag], &log)?;
        Ok(version_in(&String::from_utf8_lossy(&self.read(&log)?)))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        ask::<IgnoredAny>(&Message::new(json!({ "type": "write" }), [(name, text)]))?;
        Ok(())
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        let (IgnoredAny, files) = ask(&json!({ "type": "read", "name": name }).into())?;
        files
            .into_values()
            .next()
            .with_context(|| format!("there is no {name}"))
    }

    fn run(&self, tool: Tool, arguments: &[&str], product: &str) -> Result<Exit> {
        let request = json!({ "type": "run", "tool": tool.to_string(), "words": arguments, "product": product });
        Ok(ask(&request.into())?.0)
    }

    fn announce(&self, stage: &str) {
        // A build can go on without its progress being shown.
        let _ = report(json!({ "stage": stage }));
    }

    fn where_to_find(&self, name: &str) -> String {
        format!("{name} in the log below")
    }
}
