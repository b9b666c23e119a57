//! Gives each token its role and context, in one pass that never fails.

use gqlconform_reference::{Lexeme, LexemeKind};

use super::outline::{Context, Role, Scope, Token};

/// Which kind of definition the top level is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Definition {
    None,
    Executable,
    /// One that a `{` would give its body.
    WithBody,
    /// A scalar, a union or a directive.
    WithoutBody,
}

struct Reader<'a> {
    input: &'a [u8],
    tokens: Vec<Token>,
    /// The indices of the openers that are not closed yet.
    open: Vec<usize>,
    definition: Definition,
    /// Whether the top level's last token calls for a name, which then is no keyword.
    awaits_name: bool,
    /// The role of the last selection, which decides whose set the next `{` opens.
    selection: Role,
}

pub(super) fn assign(input: &[u8], lexemes: impl Iterator<Item = Lexeme>) -> Vec<Token> {
    let mut reader = Reader {
        input,
        tokens: Vec::with_capacity(input.len().min(1024) / 2),
        open: Vec::new(),
        definition: Definition::None,
        awaits_name: false,
        selection: Role::Other,
    };
    lexemes.for_each(|lexeme| reader.read(lexeme));
    reader.tokens
}

impl<'a> Reader<'a> {
    fn read(&mut self, Lexeme { kind, range }: Lexeme) {
        let index = self.tokens.len();
        let text = &self.input[range.clone()];
        let mut context = self.context();
        let role = match kind {
            LexemeKind::Punctuator(b'}' | b']' | b')') => {
                self.close(index, text);
                context = self.context();
                Role::Other
            }
            _ if context.scope == Scope::Document => self.role_at_top_level(kind, text),
            _ => self.role_within(context.scope, kind),
        };
        match role {
            Role::Field | Role::Spread => self.selection = role,
            Role::Definition => context = self.context(),
            _ => {}
        }
        let in_variables = context.scope == Scope::VariablesDefinition;
        if let LexemeKind::Punctuator(opener @ (b'{' | b'[' | b'(')) = kind {
            context.scope = self.scope_opened(opener, role, context.scope);
            context.is_constant |= context.scope == Scope::VariablesDefinition;
            context.in_variable_default |= in_variables && role == Role::Value;
            self.open.push(index);
        } else if in_variables {
            context.in_variable_default = text == b"=";
        }
        self.tokens.push(Token {
            kind,
            range,
            role,
            context,
            last: index,
        });
    }

    fn context(&self) -> Context {
        match self.open.last() {
            Some(&opener) => self.tokens[opener].context,
            None => Context {
                scope: Scope::Document,
                is_constant: matches!(
                    self.definition,
                    Definition::WithBody | Definition::WithoutBody
                ),
                in_variable_default: false,
            },
        }
    }

    /// The text of the token that lies `steps` back.
    fn back(&self, steps: usize) -> &'a [u8] {
        match self.tokens.len().checked_sub(steps) {
            Some(index) => &self.input[self.tokens[index].range.clone()],
            None => &[],
        }
    }

    fn close(&mut self, index: usize, closer: &[u8]) {
        if let Some(opener) = self.open.pop() {
            self.tokens[opener].last = index;
        }
        if self.open.is_empty() && closer == b"}" {
            self.definition = Definition::None;
        }
    }

    fn role_at_top_level(&mut self, kind: LexemeKind, text: &[u8]) -> Role {
        let is_name = std::mem::take(&mut self.awaits_name) && kind == LexemeKind::Name;
        if is_name || self.definition == Definition::Executable {
            return Role::Other;
        }
        self.definition = match text {
            b"query" | b"mutation" | b"subscription" | b"fragment" => Definition::Executable,
            b"{" if self.definition != Definition::WithBody => Definition::Executable,
            b"schema" | b"type" | b"interface" | b"enum" | b"input" => Definition::WithBody,
            b"scalar" | b"union" | b"directive" => Definition::WithoutBody,
            b"extend" => return Role::Extend,
            _ => {
                self.awaits_name = matches!(text, b"@" | b"&" | b"|" | b"=" | b"implements");
                return Role::Other;
            }
        };
        self.awaits_name = self.definition != Definition::Executable && text != b"schema";
        Role::Definition
    }

    fn role_within(&self, scope: Scope, kind: LexemeKind) -> Role {
        let before = self.back(1);
        let starts_with_name = kind == LexemeKind::Name && !matches!(before, b":" | b"@" | b"$");
        match scope {
            Scope::SelectionSet | Scope::FieldSet => {
                let is_in_spread = before == b"..." || before == b"on" && self.back(2) == b"...";
                match kind {
                    LexemeKind::Punctuator(b'.') => Role::Spread,
                    _ if starts_with_name && !is_in_spread => Role::Field,
                    _ => Role::Other,
                }
            }
            Scope::Arguments | Scope::DirectiveArguments | Scope::ObjectValue => match before {
                b":" => Role::Value,
                _ if starts_with_name => Role::Key,
                _ => Role::Other,
            },
            Scope::VariablesDefinition | Scope::ArgumentsDefinition | Scope::Body => match before {
                b":" => Role::Type,
                b"=" => Role::Value,
                _ if starts_with_name && scope == Scope::Body => Role::Field,
                _ => Role::Other,
            },
            Scope::ListValue if before != b"$" => Role::Value,
            Scope::ListType if before == b"[" => Role::Type,
            _ => Role::Other,
        }
    }

    fn scope_opened(&self, opener: u8, role: Role, within: Scope) -> Scope {
        let is_executable = self.definition == Definition::Executable;
        match (opener, within) {
            (b'[', _) if role == Role::Type => Scope::ListType,
            (b'[', _) => Scope::ListValue,
            (b'{', _) if role == Role::Value => Scope::ObjectValue,
            (b'{', Scope::Document) if !is_executable => Scope::Body,
            (b'{', _) if within.holds_selections() && self.selection == Role::Field => {
                Scope::FieldSet
            }
            (b'{', _) => Scope::SelectionSet,
            _ if self.back(2) == b"@" && !self.follows_name_of_directive_definition() => {
                Scope::DirectiveArguments
            }
            _ if within.holds_selections() => Scope::Arguments,
            _ if is_executable => Scope::VariablesDefinition,
            _ => Scope::ArgumentsDefinition,
        }
    }

    fn follows_name_of_directive_definition(&self) -> bool {
        self.back(3) == b"directive" && self.tokens[self.tokens.len() - 3].role == Role::Definition
    }
}
