//! The canonical tree back to text.

use std::fmt::Write;

use crate::{Kind, Node, Tree, with_room};

/// Deeper levels are not indented further, so that the text stays linear in the tree's size.
const MOST_INDENTS: usize = 16;

/// Prints a tree so that it parses to an equal one, in every edition that can express it.
pub fn print(tree: &Tree) -> String {
    print_node(tree.root())
}

/// Prints one node, such as a definition, a value or a type.
pub fn print_node(node: Node<'_>) -> String {
    let mut printer = Printer::default();
    printer.node(node);
    printer.text
}

/// The quoted StringValue for a text. It holds no raw control character, nor one above U+FFFF.
pub fn quote(value: &str) -> String {
    let mut quoted = String::from('"');
    for character in value.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            _ if character.is_control() || character.len_utf16() == 2 => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    write!(quoted, "\\u{unit:04X}").expect("writing to a String");
                }
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

#[derive(Default)]
struct Printer {
    text: String,
    level: usize,
}

/// What stands before, between and after the children of one slot.
enum Layout {
    Inline(&'static str, &'static str, &'static str),
    Block,
}

impl Printer {
    fn node(&mut self, node: Node<'_>) {
        match node.kind() {
            Kind::StringValue | Kind::Description => self.text.push_str(&quote(node.text())),
            Kind::NullValue | Kind::Repeatable => self.text.push_str(&node.canonical_text()),
            Kind::FloatValue if node.text().ends_with("inf") => {
                self.text.push_str(&node.canonical_text())
            }
            kind if kind.is_leaf() => self.text.push_str(node.text()),
            _ => with_room(|| self.branch(node)),
        }
    }

    fn branch(&mut self, node: Node<'_>) {
        let kind = node.kind();
        let (opening, closing) = fixed_text(kind);
        let mut opening = Some(opening);
        for (slot, children) in node.slots() {
            if slot.name != "description" {
                self.text.push_str(opening.take().unwrap_or_default());
            }
            match layout(kind, slot.name) {
                _ if children.is_empty() && kind != Kind::SelectionSet => {}
                Layout::Block => self.block(kind, &children),
                Layout::Inline(before, between, after) => {
                    for (position, child) in children.into_iter().enumerate() {
                        self.text
                            .push_str(if position == 0 { before } else { between });
                        self.node(child);
                    }
                    self.text.push_str(after);
                }
            }
        }
        self.text.push_str(closing);
    }

    fn block(&mut self, parent: Kind, children: &[Node<'_>]) {
        self.text.push_str(if parent == Kind::SelectionSet {
            "{"
        } else {
            " {"
        });
        self.level += 1;
        for &child in children {
            self.new_line();
            self.node(child);
        }
        self.level -= 1;
        self.new_line();
        self.text.push('}');
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.text
            .extend(std::iter::repeat_n("  ", self.level.min(MOST_INDENTS)));
    }
}

/// The text that opens a node, after its description, and the text that closes it.
fn fixed_text(kind: Kind) -> (&'static str, &'static str) {
    let opening = match kind {
        Kind::ListValue | Kind::ListType => return ("[", "]"),
        Kind::ObjectValue => return ("{", "}"),
        Kind::NonNullType => return ("", "!"),
        Kind::Variable => "$",
        Kind::Directive => "@",
        Kind::FragmentSpread | Kind::InlineFragment => "...",
        Kind::FragmentDefinition => "fragment ",
        Kind::SchemaDefinition => "schema",
        Kind::ScalarTypeDefinition => "scalar ",
        Kind::ObjectTypeDefinition => "type ",
        Kind::InterfaceTypeDefinition => "interface ",
        Kind::UnionTypeDefinition => "union ",
        Kind::EnumTypeDefinition => "enum ",
        Kind::InputObjectTypeDefinition => "input ",
        Kind::DirectiveDefinition => "directive @",
        Kind::SchemaExtension => "extend schema",
        Kind::ScalarTypeExtension => "extend scalar ",
        Kind::ObjectTypeExtension => "extend type ",
        Kind::InterfaceTypeExtension => "extend interface ",
        Kind::UnionTypeExtension => "extend union ",
        Kind::EnumTypeExtension => "extend enum ",
        Kind::InputObjectTypeExtension => "extend input ",
        Kind::DirectiveExtension => "extend directive @",
        _ => "",
    };
    (opening, "")
}

fn layout(parent: Kind, slot: &str) -> Layout {
    use Layout::{Block, Inline};
    match (parent, slot) {
        (Kind::ListValue | Kind::ObjectValue, _) => Inline("", ", ", ""),
        (Kind::ListType | Kind::NonNullType, _) => Inline("", "", ""),
        (Kind::OperationDefinition, "name") => Inline(" ", "", ""),
        (_, "definitions") => Inline("", "\n\n", "\n"),
        (_, "selections" | "operationTypes" | "fields" | "values") => Block,
        (_, "description") => Inline("", "", " "),
        (_, "alias") => Inline("", "", ": "),
        (_, "arguments" | "variableDefinitions") => Inline("(", ", ", ")"),
        (_, "directives" | "selectionSet" | "repeatable") => Inline(" ", " ", ""),
        (_, "type" | "value") => Inline(": ", "", ""),
        (_, "defaultValue") => Inline(" = ", "", ""),
        (_, "typeCondition") => Inline(" on ", "", ""),
        (_, "interfaces") => Inline(" implements ", " & ", ""),
        (_, "types") => Inline(" = ", " | ", ""),
        (_, "locations") => Inline(" on ", " | ", ""),
        _ => Inline("", "", ""),
    }
}
