//! The reader of ANTLR4 grammars, and what is done with a grammar that it takes. On any bytes:
//!
//! - It does not panic, and each error and warning names a line that its file has.
//! - Generating does not panic, and reducing gives the last input that was said to fail.
//!
//! What follows a line `%%` is a second file, which the first can name as `Other`.

use gqlconform_grammar::{Generator, Grammar, Options, Problem, Separators};

const DIVIDER: &[u8] = b"\n%%\n";
const MAIN: &str = "Main.g4";

/// Whether the grammar was taken, or the first property that is broken.
pub fn check(bytes: &[u8]) -> Result<bool, String> {
    let (main, other) = match bytes.windows(DIVIDER.len()).position(|at| at == DIVIDER) {
        Some(at) => (&bytes[..at], &bytes[at + DIVIDER.len()..]),
        None => (bytes, &[][..]),
    };
    let is_placed =
        |problem: &Problem| has_line(if problem.file == MAIN { main } else { other }, problem);
    let grammar = match Grammar::parse_with(MAIN, main, &[("Other", other)]) {
        Ok(grammar) => grammar,
        Err(problem) => return is_placed(&problem).map(|()| false),
    };
    grammar.warnings().iter().try_for_each(is_placed)?;
    let options = Options {
        seed: bytes.len() as u64,
        max_depth: 12,
        separators: Separators::Any,
    };
    let Some(entry_rule) = grammar.rules().next() else {
        return Ok(true);
    };
    let generated = Generator::new(&grammar, entry_rule, options).and_then(|mut generator| {
        let input = generator.generate()?;
        generator.coverage();
        Ok(input)
    });
    let input = match generated {
        Ok(input) => input,
        Err(problem) => return is_placed(&problem).map(|()| true),
    };
    let (mut last_to_fail, mut asked) = (input.text().to_owned(), 0);
    let reduced = grammar.reduce(&input, |text| {
        asked += 1;
        let fails = asked % 3 == 0;
        if fails {
            last_to_fail = text.to_owned();
        }
        (asked < 10).then_some(fails)
    });
    if reduced.text() != last_to_fail || last_to_fail.len() > input.text().len() {
        return Err(format!("it reduces {input:?} to {reduced:?}"));
    }
    Ok(true)
}

pub fn has_line(file: &[u8], problem: &Problem) -> Result<(), String> {
    let breaks = file.iter().filter(|byte| b"\r\n".contains(byte)).count();
    match problem.line {
        Some(line) if (1..=breaks + 1).contains(&(line as usize)) => Ok(()),
        _ => Err(format!("`{problem}` is on no line of its file")),
    }
}
