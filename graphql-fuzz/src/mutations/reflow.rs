//! Rewrites what lies between tokens, and nothing else.

use gqlconform_reference::{Edition, LexemeKind, scan};

use crate::Options;
use crate::generators::{Dice, Writer};

pub(super) fn reflow_ignored(dice: &mut Dice, input: &[u8]) -> Vec<u8> {
    // New comments hold only the characters that every edition allows.
    let mut writer = Writer::new(
        dice.fork(),
        &Options::default().with_edition(Edition::October2021),
    );
    let mut output = Vec::with_capacity(input.len() * 2);
    let odds = dice.pick(&[1, 2, 4, 8]);
    let mut previous = None;
    let mut gap_start = 0;
    let mut gap_decides_verdict = false;
    let lexemes = scan(input).map(|lexeme| (Some(lexeme.kind), lexeme.range));
    for (kind, range) in lexemes.chain([(None, input.len()..input.len())]) {
        if kind.is_some_and(LexemeKind::is_ignored) {
            gap_decides_verdict |=
                kind == Some(LexemeKind::Comment) && !suits_every_edition(&input[range]);
            continue;
        }
        let gap = &input[gap_start..range.start];
        // A string that was never closed would swallow whatever came after it.
        let may_be_in_string = kind.is_none() && gap.is_empty() && previous.is_some_and(is_string);
        if gap_decides_verdict || may_be_in_string || !dice.one_in(odds) {
            output.extend_from_slice(gap);
        } else if gap.is_empty() || !may_touch(previous, kind) || dice.one_in(2) {
            writer.out.clear();
            writer.ignored();
            output.extend_from_slice(writer.out.as_bytes());
        }
        output.extend_from_slice(&input[range.clone()]);
        (previous, gap_start, gap_decides_verdict) = (kind, range.end, false);
    }
    output
}

fn suits_every_edition(comment: &[u8]) -> bool {
    str::from_utf8(comment).is_ok_and(|text| {
        text.chars()
            .all(|character| matches!(character, '\t' | ' '..='\u{FFFF}'))
    })
}

fn is_string(kind: LexemeKind) -> bool {
    matches!(kind, LexemeKind::String | LexemeKind::BlockString)
}

/// Whether two lexemes stay themselves with nothing between them. `None` is an end of the input.
fn may_touch(left: Option<LexemeKind>, right: Option<LexemeKind>) -> bool {
    use LexemeKind::{Name, Number, Punctuator};
    let (Some(left), Some(right)) = (left, right) else {
        return true;
    };
    match (left, right) {
        (Name, Punctuator(_)) | (Punctuator(_), Name) => true,
        (Punctuator(byte), _) | (_, Punctuator(byte)) => byte != b'.',
        (Name | Number, other) | (other, Name | Number) => is_string(other),
        _ => false,
    }
}
