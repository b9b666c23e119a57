//! A reader that offers every part, and has at most one flaw.

use std::hint::black_box;
use std::io::Read;

use graphql_fuzz::Rejection;
use graphql_fuzz::json::{
    Candidate, Edit, Number, Print, Step, Stream, StreamMany, Suite, Target, ToValue, Value,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Sound,
    AcceptsTrailingComma,
    IgnoresTrailingText,
    RefusesCapitalE,
    RefusesBareScalars,
    RefusesEscapedPairs,
    /// Not a flaw: it uses every freedom that the RFC gives.
    Frugal,
    DropsNullMembers,
    WrapsIntegers,
    MisreadsFormFeed,
    FalseIsNull,
    PrintsRawNewline,
    PrintsNoMinus,
    Recurses,
    PanicsOnEmptyKey,
    HangsOnTrue,
    DecodesEachPiece,
    StreamsOnlyTheFirst,
    ForgetsCutOffText,
    DeleteSwapsInTheLast,
    SplitsKeysAtDots,
    RefusedSetClears,
}
use Flaw::*;

pub fn suite(flaw: Flaw) -> Suite {
    let candidate = Candidate::new(flaw)
        .with_print()
        .with_stream()
        .with_stream_many()
        .with_edit();
    Suite::new(candidate).with_cases(400)
}

fn visit(value: &mut Value, change: &mut impl FnMut(&mut Value)) {
    change(value);
    match value {
        Value::Array(elements) => elements.iter_mut().for_each(|it| visit(it, change)),
        Value::Object(members) => members.iter_mut().for_each(|it| visit(&mut it.1, change)),
        _ => {}
    }
}

fn descend(input: &[u8]) -> usize {
    let frame = black_box([0_u8; 256]);
    match input {
        [b'[', rest @ ..] => descend(rest) + usize::from(black_box(frame)[0]),
        _ => 0,
    }
}

impl Flaw {
    fn refuses(self, text: &str, value: &Value) -> bool {
        let mut refuses = match self {
            RefusesBareScalars => !matches!(value, Value::Array(_) | Value::Object(_)),
            RefusesEscapedPairs => text.to_lowercase().contains("\\ud83d\\ude00"),
            Frugal => text.len() > 200 || text.contains("[[[[") || !value.to_string().is_ascii(),
            _ => false,
        };
        visit(&mut value.clone(), &mut |part| {
            refuses |= match (self, part) {
                (RefusesCapitalE, Value::Number(number)) => number.to_string().contains('E'),
                (Frugal, Value::Number(number)) => {
                    number.to_string().parse::<f64>().unwrap().abs() > 1e15
                }
                (Frugal, Value::String(string)) => string.contains('\0'),
                (Frugal, Value::Object(members)) => (1..members.len())
                    .any(|at| members[..at].iter().any(|it| it.0 == members[at].0)),
                _ => false,
            }
        });
        refuses
    }

    fn misread(self, value: &mut Value) {
        match (self, &mut *value) {
            (DropsNullMembers, Value::Object(members)) => members.retain(|it| it.1 != Value::Null),
            (WrapsIntegers, Value::Number(number)) => {
                if let Ok(integer) = number.to_string().parse::<i64>() {
                    *number = Number::Integer((integer as i32).into());
                }
            }
            (MisreadsFormFeed, Value::String(string)) => *string = string.replace('\x0C', "f"),
            (FalseIsNull, Value::Boolean(false)) => *value = Value::Null,
            (PanicsOnEmptyKey, Value::Object(members)) => {
                assert!(members.iter().all(|it| !it.0.is_empty()), "no key")
            }
            (HangsOnTrue, Value::Boolean(true)) => loop {
                black_box(());
            },
            _ => {}
        }
    }

    fn path(self, path: &[Step]) -> Vec<Step> {
        let split = |step: &Step| match step {
            Step::Key(key) if self == SplitsKeysAtDots => {
                key.split('.').map(|it| Step::Key(it.into())).collect()
            }
            _ => vec![step.clone()],
        };
        path.iter().flat_map(split).collect()
    }
}

impl Target for Flaw {
    type Document<'a> = Value;

    fn parse(&self, input: &[u8]) -> Result<Value, Rejection> {
        let text = String::from_utf8_lossy(input);
        let mut value = Value::parse(input)
            .or_else(|| match self {
                AcceptsTrailingComma => Value::parse(
                    str::from_utf8(input)
                        .ok()?
                        .replace(",]", "]")
                        .replace(",}", "}")
                        .as_bytes(),
                ),
                IgnoresTrailingText => (1..input.len().min(40))
                    .rev()
                    .find_map(|end| Value::parse(&input[..end])),
                Recurses => Some(Value::Null).filter(|_| descend(input) > 0),
                _ => None,
            })
            .filter(|value| !self.refuses(&text, value))
            .ok_or(Rejection::new("no"))?;
        visit(&mut value, &mut |part| self.misread(part));
        Ok(value)
    }
}

impl ToValue for Flaw {
    fn to_value(&self, document: &Value) -> Value {
        document.clone()
    }
}

impl Print for Flaw {
    fn print(&self, document: &Value) -> Result<Vec<u8>, Rejection> {
        let mut document = document.clone();
        visit(&mut document, &mut |part| {
            if let (PrintsNoMinus, Value::Number(Number::Text(text))) = (self, part) {
                *text = text.trim_start_matches('-').to_owned();
            }
        });
        let text = document.to_string();
        Ok(if *self == PrintsRawNewline {
            text.replace("\\u000a", "\n")
        } else {
            text
        }
        .into())
    }
}

impl Stream for Flaw {
    fn parse_stream(&self, stream: &mut dyn Read) -> Result<Value, Rejection> {
        let (mut input, mut decoded, mut buffer) = (Vec::new(), String::new(), [0; 512]);
        while let count @ 1.. = stream.read(&mut buffer)? {
            input.extend(&buffer[..count]);
            decoded += &String::from_utf8_lossy(&buffer[..count]);
        }
        let value = self.parse(&input)?;
        if *self == DecodesEachPiece {
            self.parse(decoded.as_bytes())
        } else {
            Ok(value)
        }
    }
}

impl StreamMany for Flaw {
    fn parse_many(&self, stream: &mut dyn Read) -> Result<Vec<Value>, Rejection> {
        let mut input = Vec::new();
        stream.read_to_end(&mut input)?;
        let (mut values, mut text) = (Vec::new(), Vec::new());
        for line in input.split_inclusive(|&byte| byte == b'\n') {
            text.extend(line);
            if Value::parse(&text).is_some() {
                values.push(self.parse(std::mem::take(&mut text).trim_ascii())?);
            }
        }
        if !text.trim_ascii().is_empty() && *self != ForgetsCutOffText {
            return Err(Rejection::new("cut off"));
        }
        values.truncate(if *self == StreamsOnlyTheFirst {
            1
        } else {
            usize::MAX
        });
        Ok(values)
    }
}

impl Edit for Flaw {
    fn get(&self, document: &Value, path: &[Step]) -> Option<Value> {
        document.get(&self.path(path)).cloned()
    }

    fn set(&self, document: &mut Value, path: &[Step], value: Value) -> bool {
        let is_done = document.set(&self.path(path), value);
        if !is_done && *self == RefusedSetClears {
            *document = Value::Null;
        }
        is_done
    }

    fn delete(&self, document: &mut Value, path: &[Step]) -> bool {
        if let (DeleteSwapsInTheLast, [parent @ .., Step::Index(index)]) = (self, path)
            && let Some(Value::Array(mut elements)) = document.get(parent).cloned()
            && *index < elements.len()
        {
            elements.swap_remove(*index);
            return document.set(parent, Value::Array(elements));
        }
        document.delete(&self.path(path))
    }
}

/// It accepts anything, and builds its levels in a loop.
pub struct DropsByRecursion;

pub struct Level {
    _inner: Option<Box<Level>>,
    _text: String,
}

impl Target for DropsByRecursion {
    type Document<'a> = Option<Box<Level>>;

    fn parse(&self, input: &[u8]) -> Result<Option<Box<Level>>, Rejection> {
        let openers = input.iter().filter(|&&byte| byte == b'[');
        Ok(openers.fold(None, |_inner, _| {
            Some(Box::new(Level {
                _inner,
                _text: "[".into(),
            }))
        }))
    }
}

impl Stream for DropsByRecursion {
    fn parse_stream(&self, stream: &mut dyn Read) -> Result<Option<Box<Level>>, Rejection> {
        let mut input = Vec::new();
        stream.read_to_end(&mut input)?;
        self.parse(&input)
    }
}
