//! The rules of composition that are about definitions. Those that every schema keeps are the
//! reference's to check.

use gqlconform_reference::schema::{Schema, is_built_in_type};

use crate::field_set::FieldSet;
use crate::subgraphs::{Definition, Member, QUERY, Sort, Subgraph, Subgraphs, TYPENAME};

impl Subgraphs {
    /// `schema` is their supergraph.
    pub(crate) fn keep_the_rules(&self, schema: &Schema) -> bool {
        let is_joined = |name: &str| {
            name.contains("__") || is_built_in_type(name) || self.definitions(name).next().is_some()
        };
        let is_accessible = |it: &Member| !it.is_inaccessible;
        self.definitions(QUERY)
            .any(|it| it.1.members.iter().any(is_accessible))
            && schema.types().all(|(name, _)| is_joined(name))
            && self.list.iter().enumerate().all(|(at, subgraph)| {
                subgraph
                    .field_sets()
                    .all(|(type_name, set)| subgraph.has(type_name, set))
                    && subgraph.types.iter().all(|ty| {
                        self.allow_type(at, ty, schema)
                            && ty
                                .members
                                .iter()
                                .all(|it| self.allow_member(at, ty, it, schema))
                    })
            })
    }

    fn allow_type(&self, at: usize, ty: &Definition, schema: &Schema) -> bool {
        let subgraph = &self.list[at];
        let has_an_accessible_member = || {
            let members = || self.definitions(&ty.name).flat_map(|it| &it.1.members);
            members()
                .any(|one| members().all(|other| other.name != one.name || !other.is_inaccessible))
        };
        let has_the_keys =
            |object: &Definition| ty.keys.iter().all(|key| object.keys.contains(key));
        let is_an_entity_interface =
            |it: &Definition| it.sort == Sort::Interface && !it.keys.is_empty();
        let keeps_those_of_its_sort = match ty.sort {
            Sort::InterfaceObject => {
                !ty.keys.is_empty()
                    && self
                        .definitions(&ty.name)
                        .any(|it| is_an_entity_interface(it.1))
                    && schema
                        .objects_within(&ty.name)
                        .all(|it| subgraph.named(it).is_none())
            }
            Sort::Interface if !ty.keys.is_empty() => {
                subgraph.objects_within(&ty.name).all(has_the_keys)
                    && subgraph.objects_within(&ty.name).count()
                        == schema.objects_within(&ty.name).count()
            }
            _ => true,
        };
        keeps_those_of_its_sort
            && (ty.members.is_empty() || ty.is_inaccessible || has_an_accessible_member())
    }

    fn allow_member(&self, at: usize, ty: &Definition, field: &Member, schema: &Schema) -> bool {
        let (subgraph, name) = (&self.list[at], &*field.name);
        let others = || {
            self.definitions(&ty.name)
                .filter_map(|(other, it)| it.member(name).filter(|_| other != at))
        };
        // An interface object may resolve it for the type, and the implementations for an interface object.
        let is_resolved_elsewhere = || {
            let implements_it =
                |it: &&Definition| it.related.contains(&ty.name) || ty.related.contains(&it.name);
            let relatives = self
                .list
                .iter()
                .flat_map(|it| &it.types)
                .filter(|it| it.sort.is_an_object())
                .filter(implements_it);
            others()
                .chain(relatives.filter_map(|it| it.member(name)))
                .any(|it| !it.is_external)
        };
        let is_hidden_by_its_interface = || {
            field.is_inaccessible
                && (ty.related.iter()).any(|interface| {
                    let fields = || {
                        self.definitions(interface)
                            .filter_map(|it| it.1.member(name))
                    };
                    fields().next().is_some() && fields().all(|it| !it.is_inaccessible)
                })
        };
        let has_the_merged_type =
            || schema.field(&ty.name, name).map(|it| &it.ty) == field.ty.as_ref();
        let provides_arguments = || {
            let mut selected = subgraph
                .selected_by([(field.type_name(), &field.provides)].into_iter())
                .into_iter();
            selected.any(|(ty, name)| {
                subgraph
                    .field(ty, name)
                    .is_some_and(|it| !it.arguments.is_empty())
            })
        };
        let is_plain =
            field.requires.is_empty() && field.provides.is_empty() && field.overrides.is_none();
        (field.type_name() != QUERY || subgraph.named(QUERY).is_some())
            && (ty.sort.is_an_object() || is_plain && !field.is_external)
            && (!field.is_external
                || is_plain
                    && has_the_merged_type()
                    && self.is_in_use(at, &ty.name, name)
                    && is_resolved_elsewhere())
            && !provides_arguments()
            && (field.requires.is_empty()
                || !ty.keys.is_empty() && subgraph.ends_in_externals(&ty.name, &field.requires))
            && subgraph.ends_in_externals(field.type_name(), &field.provides)
            && field.overrides.as_ref().is_none_or(|from| {
                *from != subgraph.name && others().all(|it| it.overrides.is_none())
            })
            && (is_plain || !self.is_overridden(at, &ty.name, name))
            && !is_hidden_by_its_interface()
    }
}

impl Subgraph {
    /// Whether a field set is a valid selection from one of its types.
    pub(crate) fn has(&self, type_name: &str, set: &FieldSet) -> bool {
        let is_composite = self
            .named(type_name)
            .is_some_and(|it| it.sort.is_composite());
        is_composite != set.is_empty()
            && set.0.iter().all(|selection| {
                let name = &*selection.name;
                if selection.is_a_fragment {
                    let is_within = |object: &Definition| {
                        self.objects_within(name).any(|it| it.name == object.name)
                    };
                    return self.objects_within(type_name).any(is_within)
                        && self.has(name, &selection.inner);
                }
                let takes_them = |field: &Member| {
                    let is_given = |name: &str| selection.arguments.iter().any(|it| it.0 == name);
                    let is_optional = |it: &Member| {
                        it.default.is_some() || !it.ty.as_ref().is_some_and(|it| it.is_non_null())
                    };
                    field
                        .arguments
                        .iter()
                        .filter(|it| is_given(&it.name))
                        .count()
                        == selection.arguments.len()
                        && field
                            .arguments
                            .iter()
                            .all(|it| is_given(&it.name) || is_optional(it))
                };
                name == TYPENAME && selection.inner.is_empty()
                    || (self.field(type_name, name)).is_some_and(|it| {
                        takes_them(it) && self.has(it.type_name(), &selection.inner)
                    })
            })
    }

    /// Whether each leaf of a `@requires` or a `@provides` is external, or lies within a field that is.
    fn ends_in_externals(&self, type_name: &str, set: &FieldSet) -> bool {
        let is_more_than_a_name = set.is_empty() || set.0.iter().any(|it| it.name != TYPENAME);
        is_more_than_a_name
            && set.0.iter().all(|selection| {
                let (name, inner) = (&*selection.name, &selection.inner);
                if selection.is_a_fragment {
                    return self.ends_in_externals(name, inner);
                }
                let is_external =
                    |it: &Definition| it.member(name).is_some_and(|it| it.is_external);
                name == TYPENAME
                    || self.objects_within(type_name).any(is_external)
                    || !inner.is_empty()
                        && (self.field(type_name, name))
                            .is_some_and(|it| self.ends_in_externals(it.type_name(), inner))
            })
    }
}
