//! What a case has beyond plain entities and plain fields. A fault is named by what its minimal
//! case can't do without.

use std::collections::BTreeSet;

use gqlconform_reference::schema::TypeRef;
use gqlconform_reference::{Kind, Node, Tree};

use crate::subgraphs::{Definition, Member, QUERY, Sort, Subgraphs, TYPENAME};

macro_rules! traits {
    ($($name:ident: $key:literal $phrase:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Trait {
            $($name,)*
        }

        impl Trait {
            const ALL: &[Self] = &[$(Self::$name,)*];

            /// Findings' ids are made of these, so they never change.
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key,)* }
            }

            /// Words to follow "with".
            pub fn phrase(self) -> &'static str {
                match self { $(Self::$name => $phrase,)* }
            }
        }
    };
}

traits! {
    Requires: "requires" "`@requires`",
    Provides: "provides" "`@provides`",
    Override: "override" "`@override`",
    InterfaceObject: "interface-object" "`@interfaceObject`",
    Inaccessible: "inaccessible" "`@inaccessible`",
    AbstractType: "abstract" "an interface or a union",
    OtherKey: "key" "a key that is not one plain field",
    SharedField: "shared" "a field that several subgraphs resolve",
    TypesDiffer: "types-differ" "a field whose type differs by subgraph",
    NestedList: "nested-list" "a list of lists",
    NestedQuery: "nested-query" "a field of the type `Query`",
    Mutation: "mutation" "a mutation",
    Condition: "condition" "`@skip` or `@include`",
    Alias: "alias" "an alias",
    Argument: "argument" "an argument",
    List: "list" "a list",
    NestedRequires: "nested-requires" "a `@requires` of an object",
    RequiresChain: "requires-chain" "a `@requires` of a field that has one",
    RequiringObject: "requiring-object" "`@requires` on a field that gives an object",
    NestedProvides: "nested-provides" "a `@provides` of an object",
    FragmentCondition: "fragment-condition" "`@skip` or `@include` on a fragment",
    TypenameAlias: "typename-alias" "an alias of `__typename`",
    FieldAlias: "field-alias" "an alias that is a field's name",
    RepeatedField: "repeated" "a field that is selected twice",
}

impl Trait {
    /// The trait that it is a case of, which then goes without saying.
    pub fn wider(self) -> Option<Self> {
        Some(match self {
            Self::InterfaceObject => Self::AbstractType,
            Self::NestedList => Self::List,
            Self::NestedRequires | Self::RequiresChain | Self::RequiringObject => Self::Requires,
            Self::NestedProvides => Self::Provides,
            Self::FragmentCondition => Self::Condition,
            Self::TypenameAlias | Self::FieldAlias => Self::Alias,
            _ => return None,
        })
    }
}

fn has_a_condition(selection: Node<'_>) -> bool {
    (selection.children_of(Kind::Directive)).any(|it| matches!(it.name(), Some("skip" | "include")))
}

/// The fields of a selection set, with those of its inline fragments.
fn fields_in(set: Node<'_>) -> Vec<Node<'_>> {
    let own = |it: Node<'_>| it.kind() == Kind::Field;
    let inner = set
        .children()
        .filter(|it| !own(*it))
        .filter_map(|it| it.child(Kind::SelectionSet));
    set.children()
        .filter(|it| own(*it))
        .chain(inner.flat_map(fields_in))
        .collect()
}

fn lists_in(ty: &TypeRef) -> usize {
    match ty {
        TypeRef::Named(_) => 0,
        TypeRef::NonNull(inner) => lists_in(inner),
        TypeRef::List(item) => 1 + lists_in(item),
    }
}

impl Subgraphs {
    /// Those of these subgraphs and of an operation on them.
    pub fn traits(&self, operation: &Tree) -> Vec<Trait> {
        let types = || self.list.iter().flat_map(|it| &it.types);
        let any_field = |holds: &dyn Fn(&Definition, &Member) -> bool| {
            types().any(|ty| ty.members.iter().any(|it| holds(ty, it)))
        };
        let has_interface_objects = types().any(|it| it.sort == Sort::InterfaceObject);
        let has = |it: &Trait| match it {
            Trait::Requires => any_field(&|_, it| !it.requires.is_empty()),
            Trait::Provides => any_field(&|_, it| !it.provides.is_empty()),
            Trait::Override => any_field(&|_, it| it.overrides.is_some()),
            Trait::InterfaceObject => has_interface_objects,
            Trait::Inaccessible => any_field(&|ty, it| ty.is_inaccessible || it.is_inaccessible),
            Trait::AbstractType => {
                types().any(|it| matches!(it.sort, Sort::Interface | Sort::Union))
            }
            Trait::OtherKey => types().any(|ty| {
                let keys = || self.definitions(&ty.name).flat_map(|it| &it.1.keys);
                ty.keys.iter().any(|key| {
                    key.fields.all().len() > 1 || keys().any(|it| it.fields != key.fields)
                })
            }),
            Trait::SharedField => {
                let keys: Vec<_> = self.list.iter().flat_map(|it| it.key_fields()).collect();
                any_field(&|ty, field| {
                    let owners = (0..self.list.len())
                        .filter_map(|at| self.own_field(at, &ty.name, &field.name));
                    ty.sort.is_an_object()
                        && !keys.contains(&(&ty.name, &field.name))
                        && owners.count() > 1
                })
            }
            Trait::TypesDiffer => any_field(&|ty, field| {
                self.definitions(&ty.name)
                    .any(|it| it.1.member(&field.name).is_some_and(|it| it.ty != field.ty))
            }),
            Trait::NestedList => {
                any_field(&|_, it| it.ty.as_ref().is_some_and(|it| lists_in(it) > 1))
            }
            Trait::NestedQuery => any_field(&|_, it| it.type_name() == QUERY),
            Trait::Mutation => operation
                .nodes()
                .any(|it| it.kind() == Kind::Operation && it.text() == "mutation"),
            Trait::Condition => operation.nodes().any(has_a_condition),
            Trait::FragmentCondition => operation
                .nodes()
                .any(|it| it.kind() != Kind::Field && has_a_condition(it)),
            Trait::List => any_field(&|_, it| it.ty.as_ref().is_some_and(|it| lists_in(it) > 0)),
            Trait::NestedRequires => {
                any_field(&|_, it| it.requires.all().len() > it.requires.0.len())
            }
            Trait::NestedProvides => {
                any_field(&|_, it| it.provides.all().len() > it.provides.0.len())
            }
            Trait::RequiresChain => any_field(&|_, field| {
                any_field(&|_, other| {
                    !other.requires.is_empty()
                        && field.requires.all().iter().any(|it| it.name == other.name)
                })
            }),
            Trait::RequiringObject => any_field(&|_, field| {
                !field.requires.is_empty()
                    && self
                        .definitions(field.type_name())
                        .any(|it| it.1.sort.is_composite())
            }),
            Trait::TypenameAlias => operation
                .nodes()
                .any(|it| it.name() == Some(TYPENAME) && it.response_name() != TYPENAME),
            Trait::FieldAlias => (operation.nodes()).any(|alias| {
                alias.kind() == Kind::Alias && any_field(&|_, it| it.name == alias.text())
            }),
            Trait::RepeatedField => operation
                .nodes()
                .filter(|it| it.kind() == Kind::SelectionSet)
                .any(|set| {
                    let mut seen = BTreeSet::new();
                    fields_in(set)
                        .into_iter()
                        .any(|it| !seen.insert(it.response_name()))
                }),
            Trait::Alias => operation.nodes().any(|it| it.kind() == Kind::Alias),
            Trait::Argument => {
                operation
                    .nodes()
                    .any(|it| it.kind() == Kind::Field && it.child(Kind::Argument).is_some())
                    || (self.list.iter().flat_map(|it| it.field_sets()))
                        .any(|it| it.1.all().iter().any(|it| !it.arguments.is_empty()))
            }
        };
        Trait::ALL.iter().copied().filter(has).collect()
    }
}
