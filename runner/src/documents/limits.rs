//! The limits on one input, and a clear refusal for what is past them.

use graphql_fuzz::{Construct, bracket_depth};

/// How large an input may be.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct InputLimits {
    /// The largest file, or line of a log, such as 64MiB
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = parse_bytes)]
    pub max_size: u64,
    /// The most levels of nesting in an input
    #[arg(long, value_name = "N", default_value_t = Construct::DEEPEST)]
    pub max_depth: usize,
}

pub fn parse_bytes(text: &str) -> Result<u64, String> {
    parse_size::parse_size(text).map_err(|_| "expected a size, such as 512MiB or 2GiB".to_owned())
}

/// Each check fails with the rest of a sentence about the input.
impl InputLimits {
    pub fn check(self, document: &[u8]) -> Result<(), String> {
        self.check_size(document)?;
        // The braces round a value, such as those of `{a(x:[])}`, are not counted against it.
        if bracket_depth(document).saturating_sub(1) > self.max_depth {
            return Err(format!(
                "nests more than the limit of {} levels; raise it with --max-depth",
                self.max_depth
            ));
        }
        Ok(())
    }

    pub(super) fn check_size(self, bytes: &[u8]) -> Result<(), String> {
        if bytes.len() as u64 > self.max_size {
            return Err(format!(
                "is larger than the limit of {} bytes; raise it with --max-size",
                self.max_size
            ));
        }
        Ok(())
    }
}

pub(super) fn check_encoding(start: &[u8]) -> Result<(), String> {
    let encoding = match start {
        [0xFF, 0xFE, 0, 0, ..]
        | [0, 0, 0xFE, 0xFF, ..]
        | [1..=0x7F, 0, 0, 0, 1..=0x7F, 0, 0, 0, ..] => "UTF-32",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "UTF-16",
        [1..=0x7F, 0, 1..=0x7F, 0, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => "UTF-16",
        _ => return Ok(()),
    };
    Err(format!("is {encoding}; save it as UTF-8"))
}
