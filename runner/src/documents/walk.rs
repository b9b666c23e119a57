//! The files in a folder, less those that ripgrep would leave out.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::file::name_of;
use super::{Reason, Skip, real};

pub fn patterns(excluded: &[String]) -> Result<Gitignore> {
    let mut builder = GitignoreBuilder::new("");
    for pattern in excluded {
        let line = pattern
            .strip_prefix('.')
            .filter(|rest| rest.starts_with('/'));
        builder
            .add_line(None, line.unwrap_or(pattern))
            .with_context(|| format!("--exclude {pattern} is no pattern"))?;
    }
    Ok(builder.build()?)
}

/// The files to read, in order of name. Every other entry that is met goes to `skips`.
pub fn files_in(root: &Path, excluded: &Gitignore, skips: &mut Vec<Skip>) -> Vec<PathBuf> {
    let is_wanted = {
        let (root, excluded) = (root.to_owned(), excluded.clone());
        move |entry: &ignore::DirEntry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            // A pattern may start from the folder, or from where the command was given.
            let paths = [entry.path().strip_prefix(&root).ok(), Some(entry.path())];
            let is_excluded = |path| excluded.matched(path, is_folder).is_ignore();
            entry.file_name() != "node_modules" && !paths.into_iter().flatten().any(is_excluded)
        }
    };
    // A .gitignore counts in a copy of a repository too, but not from above a repository's root.
    let is_in_repository = real(root).ancestors().any(|it| it.join(".git").exists());
    let walk = WalkBuilder::new(root)
        .require_git(is_in_repository)
        .filter_entry(is_wanted)
        .sort_by_file_name(Ord::cmp)
        .build();

    let (mut files, mut folders, mut walked) = (Vec::new(), Vec::new(), HashSet::new());
    for entry in walk {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                skips.push(Skip::unreadable(name_of(root), error));
                continue;
            }
        };
        let path = entry.path().to_owned();
        let mut skip =
            |reason, detail: &str| skips.push(Skip::whole(name_of(&path), reason, detail));
        match path.metadata() {
            Ok(target) if target.is_file() => files.push(path.clone()),
            Ok(target) if !target.is_dir() => skip(Reason::OtherKind, "is not a regular file"),
            Ok(_) if entry.depth() > 0 && entry.path_is_symlink() => {
                skip(Reason::Ignored, "is a link to a folder");
            }
            Ok(_) => folders.push(path.clone()),
            Err(error) if entry.path_is_symlink() => {
                skip(Reason::Unreadable, &format!("is a dangling link: {error}"));
            }
            Err(error) => skips.push(Skip::unreadable(name_of(&path), error)),
        }
        walked.insert(path);
    }

    // The walk does not say what it left out.
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut left_out: Vec<_> = entries.map(|entry| entry.path()).collect();
    left_out.retain(|path| !walked.contains(path));
    left_out.sort();
    let detail = "is ignored, hidden or excluded";
    skips.extend((left_out.iter()).map(|path| Skip::whole(name_of(path), Reason::Ignored, detail)));
    files
}
