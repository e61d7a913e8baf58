//! Writing files so that a failure never leaves half of one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A file that appears under its name only on [`Draft::commit`]. Until then it has no name at all,
/// so even a run that is killed leaves no trace.
pub struct Draft {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Draft {
    /// The name `-` stands for standard output.
    pub fn create(path: &Path) -> Result<Self> {
        let path = if path == Path::new("-") {
            Path::new("/dev/stdout")
        } else {
            path
        };
        ensure!(
            !path.is_dir(),
            "{} is a folder: give a file name",
            path.display()
        );
        // Renaming over a link would replace the link, not the file that it points to.
        let target = path.canonicalize().ok().filter(|_| !is_stream(path));
        let path = target.unwrap_or_else(|| path.to_owned());
        let file = if is_stream(&path) {
            tempfile::tempfile()
        } else {
            let folder = destination_folder(&path);
            fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder))
        };
        let file = BufWriter::new(file.with_context(|| cannot_write(&path))?);
        Ok(Self { path, file })
    }

    pub fn commit(self) -> Result<()> {
        let Self { path, file } = self;
        let finish = || -> io::Result<()> {
            let mut content = file.into_inner()?;
            content.rewind()?;
            if is_stream(&path) {
                io::copy(&mut content, &mut File::options().append(true).open(&path)?)?;
                return Ok(());
            }
            // Unlike tempfile's own, a file made this way gets the user's usual permissions.
            let create = |path: &Path| File::create_new(path);
            let mut named = tempfile::Builder::new().make_in(destination_folder(&path), create)?;
            io::copy(&mut content, named.as_file_mut())?;
            named.persist(&path)?;
            Ok(())
        };
        finish().with_context(|| cannot_write(&path))
    }
}

/// A pipe, a device or standard output, which must be written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    let descriptors = ["-", "/dev/stdout", "/dev/stderr", "/dev/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn destination_folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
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
    !is_stream(a) && resolved(a) == resolved(b)
}
