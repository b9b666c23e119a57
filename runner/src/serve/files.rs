//! The files that may be served: `data/**/*.json` and `badges/*.svg` in the results folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use http::{HeaderValue, StatusCode, header};
use percent_encoding::percent_decode_str;

use super::http::{Answer, Refusal, answer};

pub fn read(out: &Path, url_path: &str) -> Result<Answer, Refusal> {
    let (path, content_type) = locate(out, url_path)
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "the results hold no such file"))?;
    let unreadable = |error: io::Error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error);
    let mut answer = answer(content_type, fs::read(path).map_err(unreadable)?);
    // The folder may be somebody else's, and an SVG can hold a script.
    let sandbox = HeaderValue::from_static("sandbox");
    answer
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, sandbox);
    Ok(answer)
}

/// The decision rests on where the path really leads, once `..` and links are resolved.
fn locate(out: &Path, url_path: &str) -> Option<(PathBuf, &'static str)> {
    let relative = percent_decode_str(url_path).decode_utf8().ok()?;
    // Keeps drive letters and network shares from replacing `out` in the join.
    if !(relative.starts_with("/data/") || relative.starts_with("/badges/")) {
        return None;
    }
    let root = out.canonicalize().ok()?;
    let path = root.join(&relative[1..]).canonicalize().ok()?;
    let folder = path.strip_prefix(&root).ok()?.iter().next()?;
    let content_type = match (folder.to_str()?, path.extension()?.to_str()?) {
        ("data", "json") => "application/json",
        ("badges", "svg") => "image/svg+xml",
        _ => return None,
    };
    path.is_file().then_some((path, content_type))
}
