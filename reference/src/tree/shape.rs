//! Which children each kind of node has. The JSON form and its schema both come from this table.

use super::Kind::{self, *};
use super::{Node, Tree};

/// A field of a node, by its graphql-js name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    pub name: &'static str,
    pub count: Count,
    pub kinds: &'static [Kind],
}

/// How many children fill a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Many,
}

const fn one(name: &'static str, kinds: &'static [Kind]) -> Slot {
    Slot {
        name,
        count: Count::One,
        kinds,
    }
}

const fn optional(name: &'static str, kinds: &'static [Kind]) -> Slot {
    Slot {
        name,
        count: Count::Optional,
        kinds,
    }
}

const fn many(name: &'static str, kinds: &'static [Kind]) -> Slot {
    Slot {
        name,
        count: Count::Many,
        kinds,
    }
}

pub(super) const VALUES: &[Kind] = &[
    Variable,
    IntValue,
    FloatValue,
    StringValue,
    BooleanValue,
    NullValue,
    EnumValue,
    ListValue,
    ObjectValue,
];
pub(super) const TYPES: &[Kind] = &[NamedType, ListType, NonNullType];
const DEFINITIONS: &[Kind] = &[
    OperationDefinition,
    FragmentDefinition,
    SchemaDefinition,
    ScalarTypeDefinition,
    ObjectTypeDefinition,
    InterfaceTypeDefinition,
    UnionTypeDefinition,
    EnumTypeDefinition,
    InputObjectTypeDefinition,
    DirectiveDefinition,
    SchemaExtension,
    ScalarTypeExtension,
    ObjectTypeExtension,
    InterfaceTypeExtension,
    UnionTypeExtension,
    EnumTypeExtension,
    InputObjectTypeExtension,
    DirectiveExtension,
];

const DESCRIPTION: Slot = optional("description", &[Description]);
const NAME: Slot = one("name", &[Name]);
const OPERATION: Slot = one("operation", &[Operation]);
const ARGUMENTS: Slot = many("arguments", &[Argument]);
const DIRECTIVES: Slot = many("directives", &[Directive]);
const SELECTION_SET: Slot = one("selectionSet", &[SelectionSet]);
const TYPE: Slot = one("type", TYPES);
const DEFAULT_VALUE: Slot = optional("defaultValue", VALUES);
const ARGUMENT_DEFINITIONS: Slot = many("arguments", &[InputValueDefinition]);

const SCHEMA: &[Slot] = &[
    DESCRIPTION,
    DIRECTIVES,
    many("operationTypes", &[OperationTypeDefinition]),
];
const SCALAR: &[Slot] = &[DESCRIPTION, NAME, DIRECTIVES];
const OBJECT: &[Slot] = &[
    DESCRIPTION,
    NAME,
    many("interfaces", &[NamedType]),
    DIRECTIVES,
    many("fields", &[FieldDefinition]),
];
const UNION: &[Slot] = &[DESCRIPTION, NAME, DIRECTIVES, many("types", &[NamedType])];
const ENUM: &[Slot] = &[
    DESCRIPTION,
    NAME,
    DIRECTIVES,
    many("values", &[EnumValueDefinition]),
];
const INPUT: &[Slot] = &[
    DESCRIPTION,
    NAME,
    DIRECTIVES,
    many("fields", &[InputValueDefinition]),
];

impl Kind {
    /// This kind's fields, in the order that their children have in the source and in the tree.
    #[rustfmt::skip]
    pub fn slots(self) -> &'static [Slot] {
        match self {
            Name | Alias | Description | Operation | Repeatable | Location => &[],
            IntValue | FloatValue | StringValue | BooleanValue | NullValue | EnumValue => &[],

            Document => const { &[many("definitions", DEFINITIONS)] },
            OperationDefinition => const { &[
                DESCRIPTION, OPERATION, optional("name", &[Name]),
                many("variableDefinitions", &[VariableDefinition]), DIRECTIVES, SELECTION_SET,
            ] },
            VariableDefinition => const { &[
                DESCRIPTION, one("variable", &[Variable]), TYPE, DEFAULT_VALUE, DIRECTIVES,
            ] },
            SelectionSet => const { &[many("selections", &[Field, FragmentSpread, InlineFragment])] },
            Field => const { &[
                optional("alias", &[Alias]), NAME, ARGUMENTS, DIRECTIVES,
                optional("selectionSet", &[SelectionSet]),
            ] },
            Argument | ObjectField => const { &[NAME, one("value", VALUES)] },
            FragmentSpread => &[NAME, ARGUMENTS, DIRECTIVES],
            DirectiveExtension => &[NAME, DIRECTIVES],
            InlineFragment => const { &[optional("typeCondition", &[NamedType]), DIRECTIVES, SELECTION_SET] },
            FragmentDefinition => const { &[
                DESCRIPTION, NAME, many("variableDefinitions", &[VariableDefinition]),
                one("typeCondition", &[NamedType]), DIRECTIVES, SELECTION_SET,
            ] },

            Variable | NamedType => &[NAME],
            ListValue => const { &[many("values", VALUES)] },
            ObjectValue => const { &[many("fields", &[ObjectField])] },
            Directive => &[NAME, ARGUMENTS],
            ListType => &[TYPE],
            NonNullType => const { &[one("type", &[NamedType, ListType])] },

            OperationTypeDefinition => const { &[OPERATION, one("type", &[NamedType])] },
            FieldDefinition => &[DESCRIPTION, NAME, ARGUMENT_DEFINITIONS, TYPE, DIRECTIVES],
            InputValueDefinition => &[DESCRIPTION, NAME, TYPE, DEFAULT_VALUE, DIRECTIVES],
            DirectiveDefinition => const { &[
                DESCRIPTION, NAME, ARGUMENT_DEFINITIONS, DIRECTIVES,
                optional("repeatable", &[Repeatable]), many("locations", &[Location]),
            ] },

            SchemaDefinition => SCHEMA,
            ScalarTypeDefinition | EnumValueDefinition => SCALAR,
            ObjectTypeDefinition | InterfaceTypeDefinition => OBJECT,
            UnionTypeDefinition => UNION,
            EnumTypeDefinition => ENUM,
            InputObjectTypeDefinition => INPUT,

            // An extension is its definition without the description.
            SchemaExtension => &SCHEMA[1..],
            ScalarTypeExtension => &SCALAR[1..],
            ObjectTypeExtension | InterfaceTypeExtension => &OBJECT[1..],
            UnionTypeExtension => &UNION[1..],
            EnumTypeExtension => &ENUM[1..],
            InputObjectTypeExtension => &INPUT[1..],
        }
    }
}

impl<'t> Node<'t> {
    /// Each of this node's slots with the children that fill it. Children that fit no slot, which
    /// only a misbuilt tree has, are left out.
    pub fn slots(self) -> Vec<(&'static Slot, Vec<Node<'t>>)> {
        let mut children = self.children().peekable();
        let fill = |slot: &'static Slot| {
            let most = if slot.count == Count::Many {
                usize::MAX
            } else {
                1
            };
            let fitting =
                std::iter::from_fn(|| children.next_if(|child| slot.kinds.contains(&child.kind())));
            (slot, fitting.take(most).collect())
        };
        self.kind().slots().iter().map(fill).collect()
    }
}

impl Tree {
    /// Checks that the root is a document, and that every node's children fit its slots, in order.
    /// A parser that accepts broken input may well give a tree that fails this.
    pub fn check_shape(&self) -> Result<(), String> {
        if self.root().kind() != Document {
            return Err(format!("the root is {}, not Document", self.root().kind()));
        }
        for node in self.nodes() {
            let slots = node.slots();
            if let Some((slot, _)) = slots
                .iter()
                .find(|(slot, filled)| slot.count == Count::One && filled.is_empty())
            {
                return Err(format!("{} has no {}", node.kind(), slot.name));
            }
            if let Some(stray) = node
                .children()
                .nth(slots.iter().map(|(_, filled)| filled.len()).sum())
            {
                return Err(format!(
                    "{} is out of place in {}",
                    stray.kind(),
                    node.kind()
                ));
            }
        }
        Ok(())
    }
}
