//! One file: which format it has, and its bytes for that format's reader.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use graphql_fuzz::reference::Lines;

use super::json::Json;
use super::limits::check_encoding;
use super::requests::{self, EXPECTED};
use super::templates::{self, Language};
use super::text::tree_of;
use super::{Document, Found, InputLimits, Place, Reason, Skip, component};
use crate::terminal;

pub const STANDARD_INPUT: &str = "-";
const LINES_BEFORE_A_REQUEST: usize = 5;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Clone, Copy, PartialEq)]
enum Format {
    GraphQl,
    Script(Language),
    Component,
    Json,
    Log,
    /// Its extension does not say. It is read only if it is named.
    Unknown,
}

impl Format {
    fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str().unwrap_or_default() {
            "graphql" | "gql" | "graphqls" => Self::GraphQl,
            "ts" | "mts" | "cts" => Self::Script(Language::TypeScript),
            "js" | "mjs" | "cjs" | "jsx" | "tsx" | "flow" => Self::Script(Language::Tsx),
            "vue" | "svelte" => Self::Component,
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::Log,
            _ => Self::Unknown,
        }
    }
}

pub fn name_of(path: &Path) -> Arc<str> {
    path.to_string_lossy().into()
}

/// One file as plain text, whatever it holds.
pub fn read_text(path: &Path, limits: InputLimits) -> anyhow::Result<Document> {
    let mut source = Source::open(path, limits)?;
    let bytes = source.whole()?;
    limits.check(&bytes).map_err(|why| source.refusal(why))?;
    Ok(Document::of_bytes(source.name, bytes))
}

/// Gives all that the file holds to `found`, or says why it was passed over.
pub fn read(
    path: &Path,
    is_named: bool,
    limits: InputLimits,
    found: &mut dyn FnMut(Found),
) -> Result<(), Skip> {
    let (format, name) = (Format::of(path), name_of(path));
    if format == Format::Unknown && !is_named {
        return Err(Skip::whole(
            name,
            Reason::OtherKind,
            "has no extension that is read",
        ));
    }
    let mut source = Source::open(path, limits)?;
    let is_log = match format {
        Format::Log => !matches!(source.peek_line()?.trim(), "[" | "{"),
        Format::Json | Format::Unknown => source.starts_as_a_log()?,
        _ => false,
    };
    if is_log {
        return source.read_log(is_named, found);
    }
    let bytes = source.whole()?;
    let (text, lines) = (String::from_utf8_lossy(&bytes), Lines::of(&bytes));
    let bad_line = (str::from_utf8(&bytes).err()).map(|error| lines.line_at(error.valid_up_to()));
    let lines = bad_line.map_or(lines, |_| Lines::of(text.as_bytes()));
    let place_at = |offset| Place {
        path: name.clone(),
        line: lines.line_at(offset),
    };

    let json = || {
        let json = Json::parse(&text).map_err(|error| {
            // A folder has JSON with comments, such as tsconfig.json, that was never meant for us.
            let reason = if is_named || requests::may_be_in(&text) {
                Reason::Unreadable
            } else {
                Reason::UnknownJson
            };
            Skip::whole(name.clone(), reason, format!("is not JSON: {error}"))
        })?;
        requests::find(json, is_named, &place_at)
            .ok_or_else(|| Skip::whole(name.clone(), Reason::UnknownJson, EXPECTED))
    };
    let contents = match format {
        Format::Script(language) => templates::find(&text, 0, language, &place_at),
        Format::Component => component::find(&text, &place_at),
        Format::Json | Format::Log => json()?,
        Format::GraphQl | Format::Unknown => json().unwrap_or_else(|_| {
            if format == Format::Unknown && path.extension().is_some() && tree_of(&text).is_err() {
                terminal::note(&format!(
                    "warning: {name} is of no kind that is read, so all of it is taken as one GraphQL document"
                ));
            }
            vec![Ok(Document::of_bytes(name.clone(), bytes.clone()))]
        }),
    };
    if contents.is_empty() {
        return Err(match format {
            Format::Script(_) | Format::Component => {
                Skip::whole(name, Reason::NoTemplate, "holds no GraphQL template")
            }
            _ => Skip::whole(name, Reason::NoDocument, "lists no operation"),
        });
    }
    bad_line.inspect(|&line| source.warn_of_bad_bytes(line));
    contents.into_iter().for_each(found);
    Ok(())
}

struct Source {
    name: Arc<str>,
    /// What was read in order to tell the format.
    start: Vec<u8>,
    rest: Box<dyn BufRead>,
    limits: InputLimits,
}

impl Source {
    fn open(path: &Path, limits: InputLimits) -> Result<Self, Skip> {
        let name = name_of(path);
        let unreadable = |error| Skip::unreadable(name.clone(), error);
        let mut rest: Box<dyn BufRead> = if path == STANDARD_INPUT {
            Box::new(io::stdin().lock())
        } else {
            Box::new(BufReader::new(File::open(path).map_err(unreadable)?))
        };
        check_encoding(rest.fill_buf().map_err(unreadable)?)
            .map_err(|why| Skip::whole(name.clone(), Reason::Unreadable, why))?;
        Ok(Self {
            name,
            start: Vec::new(),
            rest,
            limits,
        })
    }

    fn refusal(&self, why: String) -> Skip {
        Skip::whole(self.name.clone(), Reason::Unreadable, why)
    }

    fn failure(&self, error: io::Error) -> Skip {
        Skip::unreadable(self.name.clone(), error)
    }

    /// One byte past the limit, which is enough to tell that it is passed.
    fn most(&self) -> u64 {
        self.limits.max_size.saturating_add(1)
    }

    fn whole(&mut self) -> Result<Vec<u8>, Skip> {
        let mut bytes = std::mem::take(&mut self.start);
        let most = self.most().saturating_sub(bytes.len() as u64);
        let read = (&mut self.rest).take(most).read_to_end(&mut bytes);
        read.map_err(|error| self.failure(error))?;
        (self.limits.check_size(&bytes)).map_err(|why| self.refusal(why))?;
        Ok(bytes)
    }

    /// A log that was cut from a longer one starts within a line, and some have a header.
    fn starts_as_a_log(&mut self) -> Result<bool, Skip> {
        let first = self.peek_line()?;
        if Json::parse(&first).is_ok_and(Json::is_record) {
            return Ok(!self.peek_line()?.is_empty());
        }
        if first.trim_start().starts_with(['[', '{']) {
            return Ok(false);
        }
        for _ in 0..LINES_BEFORE_A_REQUEST {
            let line = self.peek_line()?;
            if Json::parse(&line).is_ok_and(requests::is_a_request) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next line that is not blank, or nothing at the end. It will be read again.
    fn peek_line(&mut self) -> Result<String, Skip> {
        loop {
            let (from, most) = (self.start.len(), self.most());
            let mut rest = (&mut self.rest).take(most.saturating_sub(from as u64));
            let read = rest.read_until(b'\n', &mut self.start);
            read.map_err(|error| self.failure(error))?;
            let line = String::from_utf8_lossy(&self.start[from..]).replace(BYTE_ORDER_MARK, "");
            if self.start.len() == from || !is_blank(&line) {
                return Ok(line);
            }
        }
    }

    /// Holds one line at a time, so a log may be of any length.
    fn read_log(mut self, is_named: bool, found: &mut dyn FnMut(Found)) -> Result<(), Skip> {
        let rest = std::mem::replace(&mut self.rest, Box::new(io::empty()));
        let mut log = Cursor::new(std::mem::take(&mut self.start)).chain(rest);
        let (mut bytes, mut has_requests, mut has_warned) = (Vec::new(), false, false);
        for line in 1.. {
            bytes.clear();
            let read = (&mut log).take(self.most()).read_until(b'\n', &mut bytes);
            if read.map_err(|error| self.failure(error))? == 0 {
                break;
            }
            let place = Place {
                path: self.name.clone(),
                line,
            };
            if let Err(why) = self
                .limits
                .check_size(bytes.strip_suffix(b"\n").unwrap_or(&bytes))
            {
                log.skip_until(b'\n').map_err(|error| self.failure(error))?;
                has_requests = true;
                found(Err(Skip::at(&place, Reason::Unreadable, why)));
                continue;
            }
            let text = String::from_utf8_lossy(&bytes);
            if is_blank(&text) {
                continue;
            }
            let contents = Json::parse(text.trim_end())
                .map(|json| requests::find(json, is_named || has_requests, &|_| place.clone()));
            match contents {
                Ok(Some(contents)) => {
                    has_requests = true;
                    if matches!(text, Cow::Owned(_)) && !std::mem::replace(&mut has_warned, true) {
                        self.warn_of_bad_bytes(line);
                    }
                    contents.into_iter().for_each(&mut *found);
                }
                Ok(None) => found(Err(requests::without_query(&place))),
                Err(error) => {
                    let why = format!("is not JSON at column {}", error.column());
                    found(Err(Skip::at(&place, Reason::Unreadable, why)));
                }
            }
        }
        if has_requests {
            return Ok(());
        }
        let expected =
            "has no line that is a request; expected JSON Lines such as {\"query\": \"…\"}";
        Err(Skip::whole(self.name, Reason::UnknownJson, expected))
    }

    fn warn_of_bad_bytes(&self, line: usize) {
        terminal::note(&format!(
            "warning: {} is not UTF-8 at line {line}, so parsers are judged on a copy with U+FFFD for the bad bytes",
            self.name
        ));
    }
}

fn is_blank(line: &str) -> bool {
    line.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty()
}
