//! Reading no more than a file should hold, and writing so that a failure never leaves half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

const MIB: usize = 1 << 20;
const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
const STANDARD_ERROR: [&str; 3] = ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2"];

pub fn read_at_most(mebibytes: usize, path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take((mebibytes * MIB) as u64 + 1)).read_to_end(&mut bytes)?;
    if bytes.len() > mebibytes * MIB {
        let problem =
            format!("it is larger than the limit of {mebibytes} MiB; is it the right file?");
        return Err(io::Error::new(ErrorKind::FileTooLarge, problem));
    }
    Ok(bytes)
}

/// A file that appears under its name only on [`commit`]. Until then it has no name at all, so even
/// a run that is killed leaves no trace.
pub struct Draft {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Draft {
    /// The name `-` stands for standard output.
    pub fn create(path: &Path) -> Result<Self> {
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

    pub fn of(path: &Path, bytes: impl AsRef<[u8]>) -> Result<Self> {
        let mut draft = Self::create(path)?;
        (draft.write_all(bytes.as_ref())).with_context(|| cannot_write(path))?;
        Ok(draft)
    }

    /// Sends it to its stream, or else puts it beside its place, so that only a renaming is left.
    fn deliver(&mut self) -> io::Result<Option<TempPath>> {
        self.file.rewind()?;
        let content = self.file.get_mut();
        let is_among = |names: &[&str]| names.iter().any(|name| self.path == Path::new(name));
        // Opened anew, a redirected stream would have a position of its own, and overwrite others.
        let mut stream: Box<dyn Write> = if is_among(&STANDARD_OUTPUT) {
            Box::new(io::stdout())
        } else if is_among(&STANDARD_ERROR) {
            Box::new(io::stderr())
        } else if is_stream(&self.path) {
            Box::new(File::options().append(true).open(&self.path)?)
        } else {
            // Unlike tempfile's own, a file made this way gets the user's usual permissions.
            let create = |path: &Path| File::create_new(path);
            let mut named =
                tempfile::Builder::new().make_in(destination_folder(&self.path), create)?;
            io::copy(content, named.as_file_mut())?;
            return Ok(Some(named.into_temp_path()));
        };
        io::copy(content, &mut stream)?;
        stream.flush().map(|()| None)
    }
}

/// Gives all of them their names or, if any cannot be written, none.
pub fn commit(drafts: impl IntoIterator<Item = Draft>) -> Result<()> {
    let mut drafts: Vec<_> = drafts.into_iter().collect();
    // What went to a stream cannot be taken back, so that goes last.
    drafts.sort_by_key(|draft| is_stream(&draft.path));
    let mut ready = Vec::new();
    for draft in &mut drafts {
        let file = draft.deliver().with_context(|| cannot_write(&draft.path))?;
        ready.extend(file.map(|file| (file, &draft.path)));
    }
    (ready.into_iter())
        .try_for_each(|(file, path)| file.persist(path).with_context(|| cannot_write(path)))
}

/// A pipe, a device or standard output, which must be written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    let folders = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    path == Path::new("-")
        || folders.iter().any(|name| path.starts_with(name))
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
    commit([Draft::of(path, bytes)?])
}

/// Writes all of `files` into `folder`, or none.
pub fn write_together(folder: &Path, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    let drafts = files
        .iter()
        .map(|(name, bytes)| Draft::of(&folder.join(name), bytes));
    commit(drafts.collect::<Result<Vec<_>>>()?)
}

/// It need not be there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Err(error).with_context(|| format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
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

/// Refuses an `output` that is among the files that a command has `taken` to read or write.
pub fn ensure_free(output: &Path, taken: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    ensure!(
        !(taken.into_iter()).any(|other| are_the_same(output, other.as_ref())),
        "{} is already read or written by this command: choose another name",
        output.display()
    );
    Ok(())
}

/// Whether two paths name one file, which need not exist yet.
fn are_the_same(a: &Path, b: &Path) -> bool {
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        (path.canonicalize().ok())
            .or_else(in_real_folder)
            .unwrap_or(path)
    };
    !is_stream(a) && resolved(a) == resolved(b)
}
