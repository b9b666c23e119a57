//! Files in the folder that `FAULTY_SIGNS` names, by which a test follows a run without timing it.

use std::fs::File;
use std::path::Path;

fn sign(name: &str) -> Option<File> {
    File::create(Path::new(&std::env::var_os("FAULTY_SIGNS")?).join(name)).ok()
}

/// The runner and each worker share a lock on `alive`, which is free once all of them have ended.
pub fn show_life() -> Option<File> {
    sign("alive").filter(|file| file.lock_shared().is_ok())
}

/// Says that a parser has begun to loop or to dawdle.
pub fn show_looping() {
    sign("looping");
}
