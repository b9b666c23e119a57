//! GraphQL in JavaScript and TypeScript: tagged templates, calls, and templates that a comment marks.
//!
//! tree-sitter parses the source. It goes on past an error, so Flow's types and syntax newer than
//! its grammar cost nothing. A template is known by the tokens before it, which stay the same
//! however such an error bends the tree.

use std::collections::HashSet;
use std::ops::Range;

use graphql_fuzz::reference::{LexemeKind, scan};
use tree_sitter::{Node, Parser};

use super::text::{fragment_names, has_no_token, tree_of};
use super::{Document, Found, Place, Reason, Skip};

const TAGS: [&str; 2] = ["gql", "graphql"];
/// How far back to look for the start of a tag's type arguments.
const MOST_TYPE_TOKENS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    /// With `<T>x` casts, and so without JSX.
    TypeScript,
    /// It reads JavaScript too.
    Tsx,
}

/// The documents in a script, which starts at the offset `base` of its file.
pub fn find(
    source: &str,
    base: usize,
    language: Language,
    place_at: &dyn Fn(usize) -> Place,
) -> Vec<Found> {
    let lower_case = source.to_ascii_lowercase();
    if !TAGS.iter().any(|tag| lower_case.contains(tag)) {
        return Vec::new();
    }
    let grammar = match language {
        Language::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        Language::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
    };
    let mut parser = Parser::new();
    (parser.set_language(&grammar.into())).expect("the grammar suits this tree-sitter");
    let tree = parser
        .parse(source, None)
        .expect("nothing cancels the parse");
    let script = Script {
        source,
        tokens: tokens_of(tree.root_node()),
        place_at: &|offset| place_at(base + offset),
    };
    let tags = script.tags();
    let mut found: Vec<_> = (0..script.tokens.len())
        .filter_map(|index| script.document(index, &tags))
        .collect();
    if tree.root_node().has_error() {
        found.extend(script.lost_templates(tree.root_node(), &tags).map(Err));
    }
    found
}

/// The leaves in order. A string is one token, and a template is one that its substitutions' follow.
fn tokens_of(root: Node<'_>) -> Vec<Node<'_>> {
    let (mut tokens, mut cursor) = (Vec::new(), root.walk());
    loop {
        let node = cursor.node();
        if is_literal(node) || node.child_count() == 0 {
            tokens.push(node);
        }
        if node.kind() != "string" && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return tokens;
            }
        }
    }
}

fn is_literal(node: Node) -> bool {
    node.is_named() && matches!(node.kind(), "string" | "template_string")
}

/// What says that a literal is GraphQL.
#[derive(PartialEq)]
enum Sign {
    Tag,
    Comment,
    /// Other things than documents are passed to functions called `graphql`.
    Call,
}

struct Script<'s> {
    source: &'s str,
    tokens: Vec<Node<'s>>,
    place_at: &'s dyn Fn(usize) -> Place,
}

impl<'s> Script<'s> {
    fn text(&self, node: Node) -> &'s str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The usual tags, and the names that `import` and `require` give them.
    fn tags(&self) -> HashSet<&'s str> {
        let new_name = |token: &Node| {
            // Finding a parent takes a walk from the root.
            let is_of_a_tag =
                |it: &&Node| self.text(**it).contains("gql") || self.text(**it).contains("graphql");
            let parent = Some(token).filter(is_of_a_tag)?.parent()?;
            let name = match (self.text(*token), parent.kind()) {
                ("gql" | "graphql", "pair_pattern") => parent.child_by_field_name("value")?,
                ("gql" | "graphql", _) => parent.child_by_field_name("alias")?,
                ("'graphql-tag'" | "\"graphql-tag\"", "arguments") => {
                    parent.parent()?.parent()?.child_by_field_name("name")?
                }
                ("'graphql-tag'" | "\"graphql-tag\"", _) => {
                    parent.named_child(0)?.named_child(0)?
                }
                _ => return None,
            };
            (name.kind() == "identifier").then(|| self.text(name))
        };
        self.tokens
            .iter()
            .filter_map(new_name)
            .chain(TAGS)
            .collect()
    }

    fn sign_of(&self, index: usize, tags: &HashSet<&str>) -> Option<Sign> {
        let literal = self.text(self.tokens[index]);
        let is_template = literal.starts_with('`');
        let before = self.tokens[..index].iter().rev();
        let mut comments = before.clone().take_while(|it| it.kind() == "comment");
        let is_mark = |it: &Node| {
            let inside = self.text(*it).strip_prefix("/*").unwrap_or_default();
            inside
                .trim_matches(['*', '/', ' ', '\t', '\r', '\n'])
                .eq_ignore_ascii_case("graphql")
        };
        let first_word = literal.get(1..)?.split_whitespace().next();
        if comments.any(is_mark) || (is_template && first_word == Some("#graphql")) {
            return Some(Sign::Comment);
        }
        let code = before.filter(|it| it.kind() != "comment" && !it.is_missing());
        let mut before = code
            .map(|it| self.text(*it))
            .take(MOST_TYPE_TOKENS)
            .peekable();
        let is_call = before.next_if_eq(&"(").is_some();
        let mut open = usize::from(before.next_if_eq(&">").is_some());
        while open > 0 {
            let token = before.next()?;
            match token {
                "<" => open -= 1,
                ">" | ">>" | ">>>" => open += token.len(),
                _ => {}
            }
        }
        match tags.contains(before.next()?) {
            true if is_call => Some(Sign::Call),
            true if is_template => Some(Sign::Tag),
            _ => None,
        }
    }

    fn document(&self, index: usize, tags: &HashSet<&str>) -> Option<Found> {
        let literal = Some(self.tokens[index]).filter(|it| is_literal(*it))?;
        let sign = self.sign_of(index, tags)?;
        let found = self.value_of(literal);
        let is_no_document = |text: &str| !text.contains('{') && tree_of(text).is_err();
        let is_other_argument =
            sign == Sign::Call && found.as_ref().is_ok_and(|it| is_no_document(&it.text));
        let is_a_part =
            sign != Sign::Tag && literal.next_sibling().is_some_and(|it| it.kind() == "+");
        if is_a_part {
            return Some(Err(
                self.not_whole(literal.start_byte(), "is joined to more text with `+`")
            ));
        }
        (!is_other_argument).then_some(found)
    }

    /// The literal's text, less the fragments that are interpolated between its definitions.
    fn value_of(&self, literal: Node) -> Found {
        let start = literal.start_byte();
        let mut document = Document::at((self.place_at)(start), String::new());
        let (mut from, mut gaps, mut cursor) = (start + 1, Vec::new(), literal.walk());
        for part in literal.children(&mut cursor) {
            if part.kind() == "template_substitution" {
                self.decode(from..part.start_byte(), &mut document)?;
                gaps.push((document.text.len(), part.start_byte()));
                from = part.end_byte();
            }
        }
        let end = literal.child(literal.child_count().saturating_sub(1) as _);
        let end = end.filter(|quote| !quote.is_missing() && quote.start_byte() >= from);
        let end = end.ok_or_else(|| self.not_whole(start, "has a template with no end"))?;
        self.decode(from..end.start_byte(), &mut document)?;

        let text = &document.text;
        let definitions = if gaps.is_empty() {
            Vec::new()
        } else {
            definitions_in(text)
        };
        let is_inside = |gap: usize| {
            let next = definitions.partition_point(|it| it.end <= gap);
            definitions.get(next).is_some_and(|it| it.start < gap)
        };
        let error = (!gaps.is_empty()).then(|| tree_of(text).err()).flatten();
        // As in `union U = A ${more}`, and in `${keyword} Save { a }`.
        let is_at_an_edge = |gap: usize| {
            let before = text[..gap].rsplit('\n').next().unwrap_or_default();
            let last = scan(before.as_bytes())
                .filter(|it| !it.kind.is_ignored())
                .last();
            let after =
                error.and_then(|it| text.get(gap..it.offset).filter(|_| it.offset < text.len()));
            last.is_some_and(|it| it.kind != LexemeKind::Punctuator(b'}'))
                || after.is_some_and(|it| it.trim_matches([' ', '\t']).is_empty())
        };
        if let Some((_, at)) = (gaps.iter()).find(|(gap, _)| is_inside(*gap) || is_at_an_edge(*gap))
        {
            return Err(Skip {
                fragments: fragment_names(text),
                ..self.not_whole(*at, "has an interpolation inside a definition")
            });
        }
        if has_no_token(text) {
            let why = "has a template with no definition of its own";
            return Err(Skip::at(document.place(), Reason::NoDocument, why));
        }
        Ok(document)
    }

    /// Adds a part of a literal as JavaScript reads it.
    fn decode(&self, part: Range<usize>, document: &mut Document) -> Result<(), Skip> {
        let mut rest = self.source.get(part.clone()).unwrap_or_default();
        while !rest.is_empty() {
            let at = part.end - rest.len();
            let line = (self.place_at)(at).line;
            let (plain, special) =
                rest.split_at(rest.find(['\\', '\r', '\n']).unwrap_or(rest.len()));
            document.push(plain, line);
            let character;
            (character, rest) = match special.strip_prefix('\\') {
                Some(escape) => unescape(escape).ok_or_else(|| {
                    self.not_whole(at, "has an escape that stands for no character")
                })?,
                None => {
                    after_line_break(special).map_or((None, special), |rest| (Some('\n'), rest))
                }
            };
            document.text.extend(character);
        }
        document.push("", (self.place_at)(part.end).line);
        Ok(())
    }

    /// Tags that an error in the script kept from their templates.
    fn lost_templates(&self, root: Node<'s>, tags: &HashSet<&str>) -> impl Iterator<Item = Skip> {
        let is_lost = move |&at: &usize| {
            let is_name = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
            let word = self.source[..at].rsplit(|it| !is_name(it)).next();
            let is_read = |it: Node| it.kind() == "comment" || it.parent().is_some_and(is_literal);
            word.is_some_and(|word| tags.contains(word))
                && !root
                    .descendant_for_byte_range(at, at + 1)
                    .is_some_and(is_read)
        };
        let backticks = self.source.match_indices('`').map(|(at, _)| at);
        let why = "has a template that a syntax error hides";
        backticks.filter(is_lost).map(|at| self.not_whole(at, why))
    }

    fn not_whole(&self, offset: usize, why: &str) -> Skip {
        Skip::at(&(self.place_at)(offset), Reason::NotWhole, why)
    }
}

/// Where the definitions lie. In a text with an error, each is taken to end with its last brace.
fn definitions_in(text: &str) -> Vec<Range<usize>> {
    if let Ok(tree) = tree_of(text) {
        return tree.root().children().filter_map(|it| it.span()).collect();
    }
    let (mut definitions, mut start, mut open) = (Vec::new(), None, 0_usize);
    for token in scan(text.as_bytes()).filter(|it| !it.kind.is_ignored()) {
        let first = *start.get_or_insert(token.range.start);
        match token.kind {
            LexemeKind::Punctuator(b'{' | b'(') => open += 1,
            LexemeKind::Punctuator(b'}') if open <= 1 => {
                definitions.push(first..token.range.end);
                (start, open) = (None, 0);
            }
            LexemeKind::Punctuator(b'}' | b')') => open = open.saturating_sub(1),
            _ => {}
        }
    }
    definitions.extend(start.map(|first| first..usize::MAX));
    definitions
}

fn after_line_break(text: &str) -> Option<&str> {
    text.strip_prefix("\r\n")
        .or_else(|| text.strip_prefix(['\r', '\n']))
}

/// The character that follows a backslash stands for, if any, and the text after the escape.
fn unescape(text: &str) -> Option<(Option<char>, &str)> {
    if let Some(rest) =
        after_line_break(text).or_else(|| text.strip_prefix(['\u{2028}', '\u{2029}']))
    {
        return Some((None, rest));
    }
    if text.starts_with(['x', 'u']) {
        let (code, rest) = code_of(text)?;
        if let Some(character) = char::from_u32(code) {
            return Some((Some(character), rest));
        }
        let (low, rest) = code_of(rest.strip_prefix('\\')?)?;
        let pair = [u16::try_from(code).ok()?, u16::try_from(low).ok()?];
        return Some((Some(char::decode_utf16(pair).next()?.ok()?), rest));
    }
    let mut rest = text.chars();
    let character = match rest.next()? {
        'b' => '\u{8}',
        'f' => '\u{C}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\u{B}',
        '0' => '\0',
        '1'..='9' => return None,
        other => other,
    };
    Some((Some(character), rest.as_str()))
}

/// The number in `xHH`, `uHHHH` or `u{H…}`, and the text after it.
fn code_of(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = match text.as_bytes() {
        [b'u', b'{', ..] => text[2..].split_once('}')?,
        [b'u', ..] => text[1..].split_at_checked(4)?,
        [b'x', ..] => text[1..].split_at_checked(2)?,
        _ => return None,
    };
    Some((u32::from_str_radix(digits, 16).ok()?, rest))
}
