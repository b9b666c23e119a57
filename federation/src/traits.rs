//! What a case has beyond plain entities and plain fields. A fault is named by what its minimal
//! case can't do without.

use gqlconform_reference::schema::TypeRef;
use gqlconform_reference::{Kind, Tree};

use crate::subgraphs::{Definition, Member, QUERY, Sort, Subgraphs};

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
            Trait::Condition => (operation.nodes()).any(|it| {
                it.kind() == Kind::Directive && matches!(it.name(), Some("skip" | "include"))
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
