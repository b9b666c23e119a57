//! Drawing a federated graph. Field sets come first, and the fields that they name follow from
//! them, so every field set fits its type.

use super::field_set::FieldSet;
use super::model::{Access, Definition, Member, Role, Standing};
use super::walk::{Version, Walk};
use crate::type_kind::TypeKind;

/// Whether the main subgraph may leave something to its partner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Company {
    Alone,
    WithPartner,
}

pub(super) struct Design<'w> {
    walk: &'w mut Walk,
    definitions: Vec<Definition>,
    root_fields: Vec<Member>,
}

impl<'w> Design<'w> {
    pub fn new(walk: &'w mut Walk) -> Self {
        Self {
            walk,
            definitions: Vec::new(),
            root_fields: Vec::new(),
        }
    }

    /// A query type, up to `size` entities, and up to `size` other types.
    pub fn graph(mut self, company: Company, size: usize) -> Vec<Definition> {
        for _ in 0..self.walk.dice.between(1, size) {
            let standing = self.standing(company);
            self.entity(standing);
        }
        for _ in 0..self.walk.dice.between(0, size) {
            self.other_type(company);
        }
        if self.walk.since(Version::V2_9, 2) {
            self.sized_field();
        }
        self.finish()
    }

    /// A graph with no entity, and with one field at least that has a list size.
    pub fn costly_graph(mut self) -> Vec<Definition> {
        self.sized_field();
        for _ in 0..self.walk.dice.below(3) {
            self.other_type(Company::Alone);
        }
        self.finish()
    }

    /// One entity, without the types that its fields refer to.
    pub fn lone_entity(mut self, standing: Standing) -> Definition {
        self.entity(standing);
        self.definitions.swap_remove(self.definitions.len() - 1)
    }

    fn finish(mut self) -> Vec<Definition> {
        let query = Definition::new(TypeKind::Object, "Query".into(), self.root_fields);
        self.definitions.insert(0, query);
        self.definitions
    }

    fn standing(&mut self, company: Company) -> Standing {
        if company == Company::Alone {
            return Standing::Sole;
        }
        match self.walk.dice.below(8) {
            0 => Standing::Sole,
            1 | 2 if self.walk.version >= Version::V2_3 => Standing::InterfaceObject,
            // Federation 1 lets only one subgraph define an entity.
            3..6 if self.walk.version >= Version::V2_0 => Standing::Shared,
            choice if choice % 2 == 0 => Standing::Extension,
            _ => Standing::Extends,
        }
    }

    fn entity(&mut self, standing: Standing) {
        let name = self.walk.type_name();
        let is_extension = matches!(standing, Standing::Extension | Standing::Extends);
        let most_keys = self.walk.dice.pick(&[1, 1, 3]);
        let mut keys = self.walk.several(1, most_keys, |walk| walk.field_set(2));
        if is_extension {
            keys.truncate(1);
        }
        let nested = match standing {
            Standing::Sole => Standing::Sole,
            _ => Standing::Shared,
        };
        let mut members = Vec::new();
        for key in &keys {
            members.extend(self.declare(&key.0, nested, || Role::Common));
        }
        members.extend(self.own_fields());
        let mut root_role = Role::Own;
        if standing != Standing::InterfaceObject && self.walk.since(Version::V2_0, 3) {
            members.push(self.scalar_field(Role::Overrides));
        }
        if is_extension || standing == Standing::Shared {
            if self.walk.dice.one_in(2) {
                let fields = self.external_fields(&mut members);
                members.push(self.scalar_field(Role::Requires(fields)));
            }
            if self.walk.dice.one_in(2) {
                root_role = Role::Provides(self.external_fields(&mut members));
            }
        }
        let root_type = self.wrapped(&name);
        let mut root_field = Member::new(self.walk.field_name(), root_type, root_role);
        root_field.arguments = self.arguments();
        self.root_fields.push(root_field);
        self.definitions.push(Definition {
            standing,
            keys,
            ..Definition::new(TypeKind::Object, name, members)
        });
    }

    fn external_fields(&mut self, members: &mut Vec<Member>) -> FieldSet {
        let is_federation_2 = self.walk.version >= Version::V2_0;
        let fields = self.walk.field_set(if is_federation_2 { 2 } else { 1 });
        let nested = self.walk.dice.pick(&[Standing::Shared, Standing::External]);
        members.extend(self.declare(&fields.0, nested, || Role::External));
        fields
    }

    /// The fields at the top of `fields`. Those with a selection get a new type of that standing.
    fn declare(
        &mut self,
        fields: &[(usize, String)],
        nested: Standing,
        role: fn() -> Role,
    ) -> Vec<Member> {
        let top = fields.first().map_or(0, |(level, _)| *level);
        let declare_one = |field: &[(usize, String)]| {
            let ty = if field.len() == 1 {
                self.walk.dice.pick(&["ID!", "ID", "String!", "Int"]).into()
            } else {
                let members = self.declare(&field[1..], nested, || Role::Common);
                self.define(TypeKind::Object, members, |it| it.standing = nested)
            };
            Member::new(field[0].1.clone(), ty, role())
        };
        let with_descendants = fields.chunk_by(|_, (level, _)| *level > top);
        with_descendants.map(declare_one).collect()
    }

    fn define(
        &mut self,
        kind: TypeKind,
        members: Vec<Member>,
        adjust: impl FnOnce(&mut Definition),
    ) -> String {
        let name = self.walk.type_name();
        let mut definition = Definition::new(kind, name.clone(), members);
        adjust(&mut definition);
        self.definitions.push(definition);
        name
    }

    fn other_type(&mut self, company: Company) {
        use TypeKind::{Enum, Input, Interface, Object, Scalar, Union};
        let kind = self
            .walk
            .dice
            .pick(&[Scalar, Object, Interface, Union, Enum, Input]);
        let members = match kind {
            Scalar => Vec::new(),
            Object => self.own_fields(),
            Interface => vec![self.scalar_field(Role::Common)],
            Union => {
                let fields = self.own_fields();
                vec![Member::untyped(self.define(Object, fields, |_| ()))]
            }
            Enum => self.members(|it| Member::untyped(it.walk.field_name().to_uppercase())),
            Input => self.members(Self::input_value),
        };
        let inherited = members
            .first()
            .filter(|_| kind == Interface)
            .map(|field| Member {
                ty: field.ty.clone(),
                ..Member::untyped(field.name.clone())
            });
        let access = self.access();
        let is_extended = kind == Interface
            && company == Company::WithPartner
            && self.walk.since(Version::V2_0, 2);
        let name = self.define(kind, members, |definition| {
            definition.access = access;
            if is_extended {
                definition.standing = Standing::Extends;
            }
        });
        if let Some(field) = inherited {
            self.define(Object, vec![field], |it| it.interface = Some(name.clone()));
        }
        let mut root_field = self.scalar_field(Role::Own);
        if kind == Input {
            let argument = Member::new(self.walk.field_name(), name, Role::Own);
            root_field.arguments.push(argument);
        } else {
            root_field.ty = Some(self.wrapped(&name));
        }
        // What refers to an inaccessible type must be inaccessible too.
        self.root_fields.push(Member {
            access,
            ..root_field
        });
    }

    fn sized_field(&mut self) {
        let sized = self.walk.several(0, 2, Walk::field_name);
        let list_of = |name: &String| Member::new(name.clone(), "[String]".into(), Role::Own);
        let ty = match sized.as_slice() {
            [] => "[ID!]".into(),
            names => self.define(
                TypeKind::Object,
                names.iter().map(list_of).collect(),
                |_| (),
            ),
        };
        let mut field = Member::new(self.walk.field_name(), ty, Role::Sized(sized));
        field.arguments = self.walk.several(0, 2, |walk| {
            Member::new(walk.field_name(), "Int".into(), Role::Own)
        });
        self.root_fields.push(field);
    }

    /// One to three members. The first is accessible, so that the type is never left empty.
    fn members(&mut self, member: fn(&mut Self) -> Member) -> Vec<Member> {
        let mut members = vec![member(self)];
        for _ in 0..self.walk.dice.below(3) {
            let access = self.access();
            members.push(Member {
                access,
                ..member(self)
            });
        }
        members
    }

    fn own_fields(&mut self) -> Vec<Member> {
        self.members(|design| Member {
            arguments: design.arguments(),
            ..design.scalar_field(Role::Own)
        })
    }

    fn arguments(&mut self) -> Vec<Member> {
        if self.walk.dice.one_in(4) {
            self.members(Self::input_value)
        } else {
            Vec::new()
        }
    }

    /// It is optional, so it may be made inaccessible.
    fn input_value(&mut self) -> Member {
        let ty = self.walk.dice.pick(&["ID", "Int", "String", "[ID!]"]);
        Member::new(self.walk.field_name(), ty.into(), Role::Own)
    }

    fn scalar_field(&mut self, role: Role) -> Member {
        let scalar = self
            .walk
            .dice
            .pick(&["Int", "Float", "String", "Boolean", "ID"]);
        Member::new(self.walk.field_name(), self.wrapped(scalar), role)
    }

    fn wrapped(&mut self, name: &str) -> String {
        match self.walk.dice.below(6) {
            0 => format!("{name}!"),
            1 => format!("[{name}]"),
            2 => format!("[{name}!]!"),
            _ => name.to_owned(),
        }
    }

    fn access(&mut self) -> Access {
        if self.walk.since(Version::V2_0, 5) {
            Access::Inaccessible
        } else {
            Access::Accessible
        }
    }
}
