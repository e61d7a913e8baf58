//! These functions read a file with a limit on its size, and find the folder that holds a file.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

const MIB: usize = 1 << 20;

pub fn read_at_most(mebibytes: usize, path: &Path) -> io::Result<Vec<u8>> {
    take_at_most(mebibytes, File::open(path)?)
}

pub fn take_at_most(mebibytes: usize, file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (file.take((mebibytes * MIB) as u64 + 1)).read_to_end(&mut bytes)?;
    if bytes.len() > mebibytes * MIB {
        let problem =
            format!("it is larger than the limit of {mebibytes} MiB; is it the right file?");
        return Err(io::Error::new(ErrorKind::FileTooLarge, problem));
    }
    Ok(bytes)
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}
