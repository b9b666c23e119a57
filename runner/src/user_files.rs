//! Reading users' files, with a clear refusal for what is not GraphQL text or is past a limit.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use graphql_fuzz::bracket_depth;
use graphql_fuzz::reference::Lines;
use walkdir::WalkDir;

use crate::terminal;

const EXTENSIONS: [&str; 3] = ["graphql", "gql", "graphqls"];

/// How large an input may be.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct InputLimits {
    /// The largest input, such as 64MiB
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = parse_bytes)]
    pub max_size: u64,
    /// The most levels of nesting in an input
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    pub max_depth: usize,
}

pub fn parse_bytes(text: &str) -> Result<u64, String> {
    parse_size::parse_size(text).map_err(|_| "expected a size, such as 512MiB or 2GiB".to_owned())
}

pub struct UserFile {
    /// As the user gave it; `-` for standard input.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl UserFile {
    /// What a parser that takes `&str` is given.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    /// Says so if parsers will get other text than the file holds.
    pub fn warn_unless_utf8(&self) {
        if let Err(error) = std::str::from_utf8(&self.bytes) {
            terminal::note(&format!(
                "warning: {} is not UTF-8 at line {}, so parsers are judged on a copy with U+FFFD for the bad bytes",
                self.path,
                Lines::of(&self.bytes).line_at(error.valid_up_to())
            ));
        }
    }
}

/// Reads the files, and the GraphQL files anywhere in the folders, each once.
pub fn read_all(paths: &[PathBuf], limits: InputLimits) -> Result<Vec<UserFile>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(graphql_files_in(path)?);
        } else {
            files.push(path.clone());
        }
    }
    let mut seen = std::collections::HashSet::new();
    let files: Vec<_> = files
        .iter()
        .filter(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_path_buf())))
        .map(|path| read(path, limits))
        .collect::<Result<_>>()?;
    files.iter().for_each(UserFile::warn_unless_utf8);
    Ok(files)
}

fn graphql_files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry
            .with_context(|| format!("cannot read {}", folder.display()))?
            .into_path();
        let is_graphql = path.extension().is_some_and(|extension| {
            EXTENSIONS
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        });
        // macOS leaves a `._` file of binary metadata beside each file on some disks.
        let is_metadata = path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
        if is_graphql && !is_metadata && path.is_file() {
            files.push(path);
        }
    }
    if files.is_empty() {
        bail!(
            "{} holds no .graphql, .gql or .graphqls file",
            folder.display()
        );
    }
    Ok(files)
}

pub fn read(path: &Path, limits: InputLimits) -> Result<UserFile> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    let source: Box<dyn Read> = if is_stdin {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?)
    };
    let mut bytes = Vec::new();
    source
        .take(limits.max_size.saturating_add(1))
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    if let Some(why) = refusal(&bytes, limits) {
        bail!("{name} {why}");
    }
    Ok(UserFile {
        path: path.display().to_string(),
        bytes,
    })
}

/// Why these bytes cannot be an input, as the rest of a sentence about them.
pub fn refusal(bytes: &[u8], limits: InputLimits) -> Option<String> {
    if bytes.len() as u64 > limits.max_size {
        return Some(format!(
            "is larger than the limit of {} bytes; raise it with --max-size",
            limits.max_size
        ));
    }
    if let Some(encoding) = wide_encoding(bytes) {
        return Some(format!("is {encoding}; save it as UTF-8"));
    }
    if let Some(what) = json_wrapper(bytes) {
        return Some(what.to_owned());
    }
    // The braces round a value, such as those of `{a(x:[])}`, are not counted against it.
    let depth = bracket_depth(bytes).saturating_sub(1);
    (depth > limits.max_depth).then(|| {
        format!(
            "nests more than the limit of {} levels; raise it with --max-depth",
            limits.max_depth
        )
    })
}

fn wide_encoding(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..]
        | [0, 0, 0xFE, 0xFF, ..]
        | [1..=0x7F, 0, 0, 0, 1..=0x7F, 0, 0, 0, ..] => Some("UTF-32"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Some("UTF-16"),
        [1..=0x7F, 0, 1..=0x7F, 0, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some("UTF-16"),
        _ => None,
    }
}

fn json_wrapper(bytes: &[u8]) -> Option<&'static str> {
    let json: serde_json::Value =
        serde_json::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)).ok()?;
    let first = json.get(0).unwrap_or(&json);
    if first["query"].is_string() {
        Some(
            "is a JSON request body, not GraphQL; take the query out of it, as with `jq -r .query`",
        )
    } else if first["__schema"].is_object() || first["data"]["__schema"].is_object() {
        Some("is an introspection result in JSON, not GraphQL; print it as SDL first")
    } else {
        None
    }
}
