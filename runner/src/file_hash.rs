//! The hash of a file that may be too large to hold: a feed, or a program.

use std::fs::File;
use std::io;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

/// The caller may add more before it takes the digest.
pub fn hash_of_file(path: &Path) -> io::Result<Xxh3> {
    let mut hasher = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher)
}
