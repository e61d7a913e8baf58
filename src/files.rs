//! Writing files so that a failure never leaves half of one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A file that appears under its name only on [`Draft::commit`]. Dropping it leaves no trace.
pub struct Draft {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
}

impl Draft {
    pub fn create(path: &Path) -> Result<Self> {
        ensure!(
            !path.is_dir(),
            "{} is a folder: give a file name",
            path.display()
        );
        // Renaming over a link would replace the link, not the file that it points to.
        let target = path.canonicalize().ok().filter(|_| !is_device(path));
        let path = target.unwrap_or_else(|| path.to_owned());
        let file = temporary_for(&path).with_context(|| cannot_write(&path))?;
        let file = BufWriter::new(file);
        Ok(Self { path, file })
    }

    pub fn commit(self) -> Result<()> {
        let Self { path, file } = self;
        let finish = || -> io::Result<()> {
            let file = file.into_inner()?;
            if is_device(&path) {
                io::copy(
                    &mut file.reopen()?,
                    &mut File::options().append(true).open(&path)?,
                )?;
            } else {
                file.persist(&path)?;
            }
            Ok(())
        };
        finish().with_context(|| cannot_write(&path))
    }
}

/// Something like `/dev/stdout`, which must be written to and never replaced.
fn is_device(path: &Path) -> bool {
    let streams = ["/dev/stdout", "/dev/stderr", "/dev/fd"];
    streams.iter().any(|stream| path.starts_with(stream))
        || path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn temporary_for(path: &Path) -> io::Result<NamedTempFile> {
    if is_device(path) {
        return NamedTempFile::new();
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Unlike tempfile's own, a file made this way gets the user's usual permissions.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new()
        .prefix(".spritegate-")
        .make_in(folder, create)
}

fn cannot_write(path: &Path) -> String {
    format!(
        "cannot write {}: choose a place that you can write to",
        path.display()
    )
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Draft {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::create(path)?;
    draft
        .write_all(bytes.as_ref())
        .with_context(|| cannot_write(path))?;
    draft.commit()
}

/// Where installed tools and compiled simulations are kept.
pub fn cache_dir() -> Result<PathBuf> {
    match std::env::var_os("SPRITEGATE_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(std::path::absolute(folder)?),
        None => Ok(dirs::cache_dir()
            .context("there is no cache folder for this user: set SPRITEGATE_CACHE to one")?
            .join("spritegate")),
    }
}

/// Whether two paths name one file, which need not exist yet.
pub fn are_the_same(a: &Path, b: &Path) -> bool {
    let resolved = |path: &Path| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    !is_device(a) && resolved(a) == resolved(b)
}
