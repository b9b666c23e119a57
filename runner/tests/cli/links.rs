//! The manual's links lead to files and headings that exist.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use walkdir::WalkDir;

/// As GitHub makes them: in lower case, with hyphens for spaces, and no other punctuation.
fn anchors_of(page: &Path) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|it| it.is_alphanumeric() || " -_".contains(it));
                anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn broken_links_of(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let links = Parser::new(&text).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let leads_somewhere = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = match file {
            "" => page.to_owned(),
            _ => page.with_file_name(file),
        };
        target.exists() && (anchor.is_empty() || anchors_of(&target).iter().any(|it| it == anchor))
    };
    let broken = links.filter(|it| !it.contains("://") && !leads_somewhere(it));
    broken.map(String::from).collect()
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let docs = WalkDir::new(root.join("docs")).into_iter();
    let files = docs.map(|it| it.unwrap().into_path());
    let pages = files.filter(|it| it.extension().is_some_and(|it| it == "md"));
    for page in pages.chain([root.join("README.md")]) {
        assert_eq!(broken_links_of(&page), [""; 0], "{}", page.display());
    }
}

#[test]
fn a_missing_file_or_heading_is_a_broken_link() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("a.md");
    let text = "# The `run` command\n[1](#the-run-command) [2](a.md#gone) [3](b.md) [4](a.md)";
    fs::write(&page, text).unwrap();
    assert_eq!(broken_links_of(&page), ["a.md#gone", "b.md"]);
}
