//! Catching a panic quietly, with its message and place.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use serde::{Deserialize, Serialize};

/// A caught panic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panic {
    /// What the panic said.
    pub message: String,
    /// The source file, without the folders that differ from one machine to the next. Empty if
    /// another panic hook has replaced ours.
    pub file: String,
    /// The line in that file.
    pub line: u32,
}

impl Panic {
    /// Whether its file is in one of gqlconform's own crates, in a checkout or as published. Such a
    /// panic is never a subject's.
    #[doc(hidden)]
    pub fn is_ours(&self) -> bool {
        const FOLDERS: [&str; 6] = [
            "adapters/",
            "subject/",
            "reference/",
            "graphql-fuzz/",
            "gqlconform-",
            "graphql_fuzz-",
        ];
        FOLDERS.iter().any(|folder| self.file.starts_with(folder))
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if self.file.is_empty() {
            Ok(())
        } else {
            write!(f, " ({}:{})", self.file, self.line)
        }
    }
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PLACE: RefCell<Option<(String, u32)>> = const { RefCell::new(None) };
}

/// Runs `call`, and prints nothing if it panics. Panics elsewhere print as they did before.
pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, Panic> {
    install_hook();
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        let (file, line) = LAST_PLACE.take().unwrap_or_default();
        Panic {
            message: text.unwrap_or("a panic with no message").to_owned(),
            file,
            line,
        }
    })
}

fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_CATCHING.get() {
                return previous(info);
            }
            LAST_PLACE.set(
                info.location()
                    .map(|place| (portable_path(place.file()), place.line())),
            );
        }));
    });
}

/// Keeps a path from its crate's folder on: `graphql-parser-0.4.1/src/common.rs`.
fn portable_path(path: &str) -> String {
    let parts: Vec<_> = path.split(['/', '\\']).collect();
    let kept_from = match parts.iter().rposition(|&part| part == "src") {
        Some(src) => src.saturating_sub(1),
        None => parts.len().saturating_sub(2),
    };
    parts[kept_from..].join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_comes_with_its_message_and_place() {
        let panic = catch_panic(|| panic!("at {}", 7)).unwrap_err();
        assert_eq!(panic.message, "at 7");
        assert!(panic.file.ends_with("src/panics.rs"), "{panic}");
        assert!(panic.is_ours(), "{panic}");
    }

    #[test]
    fn a_path_loses_the_folders_above_its_crate() {
        let path = "/home/me/.cargo/registry/src/index-1/parser-0.4.1/src/query/ast.rs";
        assert_eq!(portable_path(path), "parser-0.4.1/src/query/ast.rs");
    }
}
