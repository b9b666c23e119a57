//! The built gqlconform dashboard, embedded.
//!
//! The page is one file. Over HTTP it reads `data/**/*.json`. Browsers refuse that to a page opened
//! from disk, so there it loads each file's *twin*: `<name>.json.js`, a script that holds the same
//! text as a string.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const PAGE: &str = include_str!("../dist/index.html");

/// The page for a server that answers `POST /api/check`.
pub fn live_page() -> String {
    PAGE.replacen(
        r#"name="gqlconform-host" content="static""#,
        r#"name="gqlconform-host" content="live""#,
        1,
    )
}

/// Writes `index.html`, and brings the twins up to date with `data/**/*.json`.
///
/// The caller must keep other writers out of the folder.
pub fn publish(results_dir: &Path) -> io::Result<()> {
    let data = results_dir.join("data");
    let runs = data.join("runs");
    let mut files = files_under(&data)?;
    // The list of runs comes last, so that the page never learns of a run that it can't yet read.
    files.sort_by_key(|path| *path == data.join("runs.json"));
    for path in files {
        let name = path.to_string_lossy();
        if name.ends_with(".json") {
            update_twin(&path, path.starts_with(&runs)).map_err(about(&path))?;
        } else if name.ends_with(".json.js") && !path.with_extension("").exists() {
            fs::remove_file(&path).map_err(about(&path))?;
        }
    }
    let index = results_dir.join("index.html");
    replace_if_different(&index, PAGE).map_err(about(&index))
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if folder.exists() {
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
    }
    Ok(files)
}

/// A twin carries its source's time of modification. That spares reading a year of runs, whose files
/// are written once. The other files can change twice within one tick of a coarse clock.
fn update_twin(source: &Path, written_once: bool) -> io::Result<()> {
    let twin = source.with_extension("json.js");
    let modified = fs::metadata(source)?.modified()?;
    if written_once && fs::metadata(&twin).and_then(|twin| twin.modified()).ok() == Some(modified) {
        return Ok(());
    }
    // As a string, not an object literal: whatever a damaged file holds, none of it runs.
    let text = serde_json::to_string(&String::from_utf8_lossy(&fs::read(source)?))?;
    replace_if_different(&twin, &format!("document.currentScript.json={text};\n"))?;
    // Only a file's owner may set its time. Without it, the next call compares the text again.
    let _ = File::open(&twin).and_then(|twin| twin.set_modified(modified));
    Ok(())
}

fn replace_if_different(path: &Path, text: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let aside = path.with_extension("tmp");
    fs::write(&aside, text)
        .and_then(|()| fs::rename(&aside, path))
        .inspect_err(|_| drop(fs::remove_file(&aside)))
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    fn write(path: &Path, bytes: &[u8], modified_at_second: u64) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(modified_at_second);
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(time).unwrap();
    }

    #[test]
    fn a_folder_with_no_data_gets_the_page() {
        let out = tempfile::tempdir().unwrap();
        publish(out.path()).unwrap();
        let index = out.path().join("index.html");
        assert_eq!(fs::read_to_string(&index).unwrap(), PAGE);
        assert_eq!(files_under(out.path()).unwrap(), [index]);
    }

    #[test]
    fn a_twin_follows_its_source() {
        let out = tempfile::tempdir().unwrap();
        let source = out.path().join("data/runs/a/summary.json");
        let twin = out.path().join("data/runs/a/summary.json.js");
        for (bytes, second, literal) in [
            (&b"{}"[..], 2, r#""{}""#),
            (b"\";alert(1)\n\xff", 1, "\"\\\";alert(1)\\n\u{fffd}\""),
        ] {
            write(&source, bytes, second);
            publish(out.path()).unwrap();
            let script = format!("document.currentScript.json={literal};\n");
            assert_eq!(fs::read_to_string(&twin).unwrap(), script);
        }
        fs::remove_file(&source).unwrap();
        publish(out.path()).unwrap();
        assert!(!twin.exists());
    }

    #[test]
    fn the_list_of_runs_may_change_within_one_tick() {
        let out = tempfile::tempdir().unwrap();
        for text in ["[1]", "[2]"] {
            write(&out.path().join("data/runs.json"), text.as_bytes(), 1);
            publish(out.path()).unwrap();
            let twin = fs::read_to_string(out.path().join("data/runs.json.js")).unwrap();
            assert!(twin.contains(text), "{twin}");
        }
    }

    #[test]
    fn an_error_names_the_file() {
        let out = tempfile::tempdir().unwrap();
        let error = publish(&out.path().join("absent")).unwrap_err();
        assert!(error.to_string().contains("index.html"), "{error}");
    }

    #[test]
    fn only_the_live_page_offers_to_check() {
        assert!(live_page().contains(r#"-host" content="live""#));
        assert!(!PAGE.contains(r#"-host" content="live""#));
    }
}
