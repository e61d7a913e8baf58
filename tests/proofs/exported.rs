//! Exports one proof's files to a folder, where a test can plant faults in them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{spritegate, succeed};

pub struct Exported {
    folder: TempDir,
    name: &'static str,
    /// These command-line arguments select the proof.
    choice: Vec<&'static str>,
}

impl Exported {
    pub fn new(name: &'static str) -> Self {
        Self::chosen_by(name, vec![name])
    }

    pub fn of_scene(scene: &'static str, name: &'static str) -> Self {
        Self::chosen_by(name, vec!["--scene", scene, name])
    }

    pub fn on_a_board([scene, board]: [&'static str; 2], name: &'static str) -> Self {
        Self::chosen_by(name, vec!["--scene", scene, "--board", board, name])
    }

    fn chosen_by(name: &'static str, choice: Vec<&'static str>) -> Self {
        let folder = TempDir::with_prefix("mes preuves à moi ").unwrap();
        succeed(
            spritegate()
                .args(["prove", "--export"])
                .arg(folder.path())
                .args(&choice),
        );
        Self {
            folder,
            name,
            choice,
        }
    }

    /// Chooses one of the proofs that were exported.
    pub fn only(mut self, name: &'static str) -> Self {
        *self.choice.last_mut().unwrap() = name;
        Self { name, ..self }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn edit(self, file: &str, right: &str, wrong: &str) -> Self {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(
            text.contains(right),
            "{file} no longer has `{right}`: plant the bug anew"
        );
        fs::write(self.path(file), text.replace(right, wrong)).unwrap();
        self
    }

    pub fn edit_circuit(self, right: &str, wrong: &str) -> Self {
        let file = format!("{}/dut.v", self.name);
        self.edit(&file, right, wrong)
    }

    pub fn prove(&self) -> Command {
        let mut command = spritegate();
        command
            .args(["prove", "--from", "."])
            .args(&self.choice)
            .current_dir(self.folder.path());
        command
    }

    /// Requires the proof to fail, and returns what it printed.
    pub fn failure(&self) -> String {
        let output = self.prove().output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{report}{error}");
        assert!(
            report.contains("FAILED") && error.contains(self.name),
            "{report}{error}"
        );
        report
    }
}
