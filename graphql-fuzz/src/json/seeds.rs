//! Fixed texts: one for each part of the grammar, and for each way to break it.

use super::reference::Problem::{self, *};
use super::{AWKWARD_KEYS, AWKWARD_NUMBERS, Value};

/// Valid by the grammar. Some hold what the RFC leaves open.
#[rustfmt::skip]
pub const VALID_SEEDS: &[&str] = &[
    "null", "true", "false", "[]", "{}", "[[]]", "[{}]", "[0]", "[0,1]", "[true,false,null]", "[[0],[1]]",
    " 0", "0 ", "\t0", "\n0", "\r0", "[ ]", "{ }", " [ 0 , 1 ] ", r#"{ "a" : 0 , "b" : 1 }"#,
    r#"{"a":0}"#, r#"{"b":0,"a":1}"#, r#"{"a":null}"#, r#"{"a":{"a":0}}"#, r#"{"a":0,"A":1}"#,
    r#"{"a":0,"a":1}"#, r#"{"a":0,"\u0061":1}"#, "{\"é\":0,\"e\u{301}\":1}",
    r#""""#, r#""a""#, r#"" a ""#, r#""[{,:}]""#, r#""/* a */ // b""#, r#""true""#, r#""0""#,
    r#""\"""#, r#""\\""#, r#""\/""#, r#""\b""#, r#""\f""#, r#""\n""#, r#""\r""#, r#""\t""#, r#""\\\"""#, r#""\\u0061""#,
    r#""\u0061""#, r#""\u006a""#, r#""\u006A""#, r#""\u00611""#, r#""\u0022""#, r#""\u005C""#, r#""\u00e9""#,
    r#""\u0000""#, r#""a\u0000b""#, r#""\u001F""#, r#""\uFFFF""#, r#""\uD83D\uDE00""#, r#""\uDBFF\uDFFF""#,
    r#""\uD800""#, r#""\uDC00""#, r#""\uD800a""#, r#""\uD800\uD800""#, r#""\uDC00\uD800""#,
    "\"é\"", "\"€\"", "\"😀\"", "\"\x7F\"", "\"\u{2028}\"", "\"\u{FEFF}\"", "\"\u{10FFFF}\"",
    r#"{"id":"1","first":10,"after":null,"filter":{"tags":["a","b"],"ratio":0.5,"open":true}}"#,
];

/// Invalid texts, by what is wrong with them first.
#[rustfmt::skip]
pub const INVALID_SEEDS: &[(Problem, &[&[u8]])] = &[
    (NoValue, &[b"", b" "]),
    (EarlyEnd, &[b"[", b"{", b"[0", b"[0,", b"{\"a", b"{\"a\"", b"{\"a\":", b"{\"a\":0", b"\"", b"\"\\", b"\"\\\"", b"\"\\u00"]),
    (TrailingText, &[b"0 0", b"[]]", b"{}{}", b"0,", b"\"\"a"]),
    (ByteOrderMark, &[b"\xEF\xBB\xBF0", b"\xEF\xBB\xBF{}"]),
    (StrayCharacter, &[b"'a'", b"\x0C0", b"[\x0B]", b"\xC2\xA00", b"0\0", b"\xFF\xFE0\0", b"[0;1]"]),
    (Comment, &[b"/**/0", b"//\n0", b"[/**/]"]),
    (WrongCloser, &[b"[}", b"{]", b"[0}", b"{\"a\":0]", b"[{]}"]),
    (TrailingComma, &[b"[0,]", b"[,]", b"{,}", b"{\"a\":0,}"]),
    (MissingComma, &[b"[0 1]", b"[[][]]", b"[0:1]", b"{\"a\":0 \"b\":1}"]),
    (MissingColon, &[b"{\"a\"}", b"{\"a\" 0}", b"{\"a\",0}"]),
    (MissingValue, &[b"]", b"[,0]", b"[0,,1]", b"{\"a\":}", b"{\"a\"::0}"]),
    (BadKey, &[b"{a:0}", b"{0:0}", b"{null:0}", b"{[]:0}", b"{,\"a\":0}"]),
    (UnknownName, &[b"True", b"NULL", b"tru", b"nulll", b"[truefalse]", b"NaN", b"Infinity", b"-Infinity", b"undefined"]),
    (LeadingZero, &[b"00", b"01", b"-01", b"[01]", b"01.5"]),
    (BadNumber, &[b"-", b"+1", b"--1", b".5", b"1.", b"[1.]", b"1.e1", b"1.2.3", b"1e", b"1e+", b"1e1.5", b"0x1", b"1_0", b"1a"]),
    (ControlCharacter, &[b"\"\n\"", b"\"\t\"", b"\"\0\"", b"\"\x1F\""]),
    (UnknownEscape, &[b"\"\\a\"", b"\"\\'\"", b"\"\\x41\"", b"\"\\U0041\"", b"\"\\\n\""]),
    (BadUnicodeEscape, &[b"\"\\u\"", b"\"\\u123\"", b"\"\\u12G4\"", b"\"\\u+123\"", b"\"\\u{41}\""]),
    (NotUtf8, &[b"\"\xC0\xAF\"", b"\"\xE0\"", b"\"\xFF\"", b"\"\x80\"", b"\"\xED\xA0\x80\"", b"\"\xF4\x90\x80\x80\"", b"{\"\xFE\":0}"]),
];

/// [`VALID_SEEDS`], [`INVALID_SEEDS`], each awkward number and key, and a few long texts.
pub fn seeds() -> Vec<Vec<u8>> {
    let keyed = |&key: &&str| Value::Object(vec![(key.into(), Value::Null)]).to_string();
    let long = [
        "9".repeat(400),
        format!("0.{}1", "0".repeat(400)),
        format!("\"{}\"", "é".repeat(10_000)),
        format!("[{}0]", "0,".repeat(2000)),
    ];
    let fixed = VALID_SEEDS
        .iter()
        .chain(AWKWARD_NUMBERS)
        .map(|&text| text.to_owned());
    let valid = fixed.chain(AWKWARD_KEYS.iter().map(keyed)).chain(long);
    let invalid = INVALID_SEEDS.iter().flat_map(|group| group.1);
    valid
        .map(String::into_bytes)
        .chain(invalid.map(|bytes| bytes.to_vec()))
        .collect()
}
