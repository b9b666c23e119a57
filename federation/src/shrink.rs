//! Smaller subgraphs, for a reduction to try. Each is tidied of what its edit left dangling, but
//! may still not compose.

use std::collections::BTreeSet;

use gqlconform_reference::schema::{TypeRef, is_built_in_type};

use crate::field_set::{FieldSet, Selection};
use crate::subgraphs::{Definition, Key, MUTATION, Member, QUERY, Sort, Subgraph, Subgraphs};

type Edit<'e> = Box<dyn Fn(&mut Subgraphs) + 'e>;

impl Subgraphs {
    fn edited(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut edited = self.clone();
        edit(&mut edited);
        edited.tidy();
        edited
    }

    fn types_mut(&mut self) -> impl Iterator<Item = &mut Definition> {
        self.list.iter_mut().flat_map(|it| &mut it.types)
    }

    fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.types_mut().flat_map(|it| &mut it.members)
    }

    /// Without the fields that neither these names nor a field set lead to, and the types that
    /// only those had.
    pub fn pruned(&self, names: &BTreeSet<&str>) -> Self {
        let (mut fields, mut types) = (
            names.clone(),
            BTreeSet::from([QUERY, MUTATION, "Subscription"]),
        );
        loop {
            let before = (fields.len(), types.len());
            for ty in self.list.iter().flat_map(|it| &it.types) {
                let implements_one =
                    ty.sort == Sort::Object && ty.related.iter().any(|it| types.contains(&**it));
                if !types.contains(&*ty.name) && !implements_one && !names.contains(&*ty.name) {
                    continue;
                }
                let is_needed =
                    |it: &&Member| fields.contains(&*it.name) || !ty.sort.is_composite();
                let mut needed: Vec<_> = ty.members.iter().filter(is_needed).collect();
                // No type may be empty.
                needed.extend(
                    ty.members
                        .first()
                        .filter(|_| needed.is_empty() && ty.keys.is_empty() && ty.name != MUTATION),
                );
                let sets = needed
                    .iter()
                    .flat_map(|it| [&it.requires, &it.provides])
                    .chain(ty.keys.iter().map(|it| &it.fields));
                fields.extend(
                    sets.flat_map(FieldSet::all)
                        .map(|it| &*it.name)
                        .chain(needed.iter().map(|it| &*it.name)),
                );
                types.extend(
                    needed
                        .iter()
                        .flat_map(|it| it.arguments.iter().chain([*it]))
                        .map(Member::type_name),
                );
                types.extend(
                    ty.related
                        .iter()
                        .filter(|_| ty.sort == Sort::Union)
                        .map(String::as_str)
                        .chain([&*ty.name]),
                );
                let is_a_stand_in = |name: &&String| {
                    self.definitions(name)
                        .any(|it| it.1.sort == Sort::InterfaceObject)
                };
                types.extend(ty.related.iter().filter(is_a_stand_in).map(String::as_str));
            }
            if before == (fields.len(), types.len()) {
                break;
            }
        }
        self.edited(|it| {
            it.list
                .iter_mut()
                .for_each(|it| it.types.retain(|it| types.contains(&*it.name)));
            it.types_mut()
                .for_each(|ty| ty.members.retain(|it| fields.contains(&*it.name)));
        })
    }

    /// With one root field, of this name: for each subgraph, and each of its types that has fields.
    pub fn rerooted(&self, name: &str) -> impl Iterator<Item = Self> {
        let places = self
            .list
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.types.iter().map(move |ty| (at, ty)));
        let places = places
            .filter(|(_, ty)| ty.sort.is_composite() && ![QUERY, MUTATION].contains(&&*ty.name));
        places.map(move |(at, ty)| {
            self.edited(|it| {
                it.list.iter_mut().for_each(|it| {
                    it.types
                        .retain(|it| ![QUERY, MUTATION].contains(&&*it.name))
                });
                it.list[at].types.insert(
                    0,
                    Definition::of(QUERY, Sort::Object, [Member::of(name, &ty.name)]),
                );
            })
        })
    }

    /// The smaller subgraphs at one site of a series, the larger steps first. `None` past its end.
    pub fn smaller(&self, site: usize) -> Option<Self> {
        self.edits().get(site).map(|edit| self.edited(edit))
    }

    fn edits(&self) -> Vec<Edit<'_>> {
        let (mut edits, all): (Vec<Edit<'_>>, _) = (Vec::new(), 0..self.list.len());
        if !self.directives.is_empty() {
            edits.push(Box::new(|it| it.directives.clear()));
        }
        edits.extend(
            all.clone()
                .map(|at| -> Edit<'_> { Box::new(move |it| drop(it.list.remove(at))) }),
        );
        for name in self.type_names() {
            edits.push(Box::new(move |it| {
                it.list
                    .iter_mut()
                    .for_each(|it| it.types.retain(|it| it.name != name))
            }));
        }
        let members = || {
            self.list
                .iter()
                .flat_map(|it| &it.types)
                .flat_map(|it| &it.members)
        };
        for name in BTreeSet::from_iter(members().map(|it| &it.name)) {
            edits.push(Box::new(move |it| {
                it.types_mut()
                    .for_each(|it| it.members.retain(|it| it.name != *name))
            }));
        }
        for (into, from) in all
            .clone()
            .flat_map(|from| (0..from).map(move |into| (into, from)))
        {
            edits.push(Box::new(move |it| it.join(into, from)));
        }
        for (at, subgraph) in self.list.iter().enumerate() {
            for (number, ty) in subgraph.types.iter().enumerate() {
                edits.push(Box::new(move |it| drop(it.list[at].types.remove(number))));
                let within = |edit: TypeEdit| -> Edit<'_> {
                    Box::new(move |it| edit(&mut it.list[at].types[number]))
                };
                edits.extend(edits_of(ty).into_iter().map(within));
            }
        }
        for name in self.type_names() {
            let keys = || self.definitions(name).flat_map(|it| &it.1.keys);
            if keys().next().is_some() {
                edits.push(Box::new(move |it| {
                    it.types_mut()
                        .filter(|it| it.name == name)
                        .for_each(|it| it.keys.clear())
                }));
            }
            if keys().any(|key| key.fields.all().len() > 1 || keys().any(|it| it != key)) {
                edits.push(Box::new(move |it| {
                    it.types_mut()
                        .filter(|it| it.name == name)
                        .for_each(Definition::key_plainly)
                }));
            }
        }
        for name in BTreeSet::from_iter(members().flat_map(|it| &it.arguments).map(|it| &it.name)) {
            edits.push(Box::new(move |it| {
                it.members_mut()
                    .for_each(|it| it.arguments.retain(|it| it.name != *name))
            }));
            // An operation can only do without an argument once that is optional.
            edits.push(Box::new(move |it| {
                let arguments = it.members_mut().flat_map(|it| &mut it.arguments);
                let types = arguments
                    .filter(|it| it.name == *name)
                    .flat_map(|it| &mut it.ty);
                types.for_each(|it| *it = it.nullable().clone())
            }));
        }
        // A field's type must change in every subgraph at once.
        let mut done = Vec::new();
        for (name, old) in members().filter_map(|it| Some((&it.name, it.ty.as_ref()?))) {
            let is_a_leaf = !self
                .definitions(old.name())
                .any(|it| it.1.sort.is_composite());
            let plainer = match old {
                _ if done.contains(&(name, old)) => continue,
                TypeRef::NonNull(inner) | TypeRef::List(inner) => {
                    vec![TypeRef::Named(old.name().into()), (**inner).clone()]
                }
                TypeRef::Named(own) if is_a_leaf && own != "ID" => {
                    vec![TypeRef::Named("ID".into())]
                }
                // An interface or a union gives way to one of its objects.
                TypeRef::Named(own) => {
                    let objects = self
                        .list
                        .iter()
                        .flat_map(|it| it.objects_within(own))
                        .filter(|it| it.name != *own);
                    objects.map(|it| TypeRef::Named(it.name.clone())).collect()
                }
            };
            done.push((name, old));
            edits.extend(plainer.into_iter().map(|new| -> Edit<'_> {
                Box::new(move |it| {
                    let alike = it
                        .members_mut()
                        .filter(|it| it.name == *name && it.ty.as_ref() == Some(old));
                    alike.for_each(|it| it.ty = Some(new.clone()));
                })
            }));
        }
        edits
    }

    /// Makes one subgraph of two.
    fn join(&mut self, into: usize, from: usize) {
        for ty in self.list.remove(from).types {
            let Some(own) = self.list[into].named_mut(&ty.name) else {
                self.list[into].types.push(ty);
                continue;
            };
            for member in ty.members {
                own.members
                    .retain(|it| it.name != member.name || !it.is_external);
                own.members
                    .extend(own.member(&member.name).is_none().then_some(member));
            }
            let (keys, related) = (own.keys.clone(), own.related.clone());
            own.keys
                .extend(ty.keys.into_iter().filter(|it| !keys.contains(it)));
            own.related
                .extend(ty.related.into_iter().filter(|it| !related.contains(it)));
        }
    }

    /// With types and members renamed, and the subgraphs called `a`, `b` and so on.
    pub fn renamed(&self, renames: &[(String, String)]) -> Self {
        let rename = |name: &mut String| {
            if let Some((_, new)) = renames.iter().find(|it| it.0 == *name) {
                name.clone_from(new);
            }
        };
        let rename_set = |set: &mut FieldSet| {
            set.edit(&mut |selections| {
                for selection in selections {
                    rename(&mut selection.name);
                    selection
                        .arguments
                        .iter_mut()
                        .for_each(|it| rename(&mut it.0));
                }
            });
        };
        let rename_member = |member: &mut Member| {
            rename(&mut member.name);
            member.default.iter_mut().for_each(rename);
            let mut ty = member.ty.as_mut();
            while let Some(TypeRef::List(inner) | TypeRef::NonNull(inner)) = ty {
                ty = Some(inner);
            }
            if let Some(TypeRef::Named(name)) = ty {
                rename(name);
            }
        };
        let letter = |at: usize| ('a'..='z').nth(at).map_or(format!("s{at}"), String::from);
        let mut renamed = self.clone();
        renamed
            .list
            .iter_mut()
            .enumerate()
            .for_each(|(at, it)| it.name = letter(at));
        for ty in renamed.types_mut() {
            ty.related.iter_mut().chain([&mut ty.name]).for_each(rename);
            ty.keys.iter_mut().for_each(|it| rename_set(&mut it.fields));
            for member in &mut ty.members {
                rename_member(member);
                member.arguments.iter_mut().for_each(rename_member);
                [&mut member.requires, &mut member.provides]
                    .into_iter()
                    .for_each(rename_set);
                member.overrides = (member.overrides.take())
                    .and_then(|from| self.names().position(|it| it == from).map(letter));
            }
        }
        renamed
    }

    /// Drops what refers to something that is gone, and what is then empty or of no use.
    pub(crate) fn tidy(&mut self) {
        loop {
            let before = self.clone();
            for (at, subgraph) in self.list.iter_mut().enumerate() {
                subgraph
                    .types
                    .iter_mut()
                    .for_each(|ty| before.tidy_type(at, ty));
                subgraph.types.retain(|ty| match ty.sort {
                    Sort::Union => !ty.related.is_empty(),
                    sort => sort == Sort::Scalar || !ty.members.is_empty(),
                });
            }
            self.list.retain(|it| !it.types.is_empty());
            if *self == before {
                return;
            }
        }
    }

    fn tidy_type(&self, at: usize, ty: &mut Definition) {
        let (subgraph, type_name) = (&self.list[at], ty.name.clone());
        let is_defined = |it: &Member| {
            it.ty.is_none()
                || it.type_name() == QUERY
                || is_built_in_type(it.type_name())
                || subgraph.named(it.type_name()).is_some()
        };
        ty.related.retain(|it| subgraph.named(it).is_some());
        ty.keys.retain(|it| subgraph.has(&type_name, &it.fields));
        ty.is_extension &= !ty.keys.is_empty();
        let is_an_interface = ty.sort == Sort::Interface;
        ty.members.retain_mut(|member| {
            let name = member.name.clone();
            let is_resolved = || {
                self.list.iter().flat_map(|it| &it.types).any(|it| {
                    it.sort.is_an_object() && it.member(&name).is_some_and(|it| !it.is_external)
                })
            };
            let is_overridden = |from: &String| {
                self.list.iter().any(|it| {
                    it.name == *from
                        && it.name != subgraph.name
                        && it.field(&type_name, &name).is_some()
                })
            };
            member.arguments.retain(is_defined);
            member.overrides.take_if(|from| !is_overridden(from));
            subgraph.tidy_set(&type_name, &mut member.requires);
            let own_type = member.type_name().to_owned();
            subgraph.tidy_set(&own_type, &mut member.provides);
            is_defined(member)
                && (!member.is_external || self.is_in_use(at, &type_name, &name) && is_resolved())
                && (!is_an_interface
                    || subgraph
                        .objects_within(&type_name)
                        .all(|it| it.member(&name).is_some()))
        });
    }
}

impl Subgraph {
    fn tidy_set(&self, type_name: &str, set: &mut FieldSet) {
        set.0.retain_mut(|selection| {
            let field = self
                .field(type_name, &selection.name)
                .filter(|_| !selection.is_a_fragment);
            selection.arguments.retain(|given| {
                field.is_some_and(|it| it.arguments.iter().any(|it| it.name == given.0))
            });
            self.tidy_set(
                field.map_or(&selection.name, Member::type_name),
                &mut selection.inner,
            );
            self.has(type_name, &FieldSet(vec![selection.clone()]))
        });
    }
}

impl Definition {
    pub(crate) fn of(name: &str, sort: Sort, members: impl IntoIterator<Item = Member>) -> Self {
        Self {
            name: name.into(),
            sort,
            members: members.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Gives it the one key `id`, if it has any.
    fn key_plainly(&mut self) {
        if !self.keys.is_empty() {
            self.keys = vec![Key::of([Selection::field("id", FieldSet::default())])];
            self.members
                .extend(self.member("id").is_none().then(|| Member::of("id", "ID")));
        }
    }
}

impl Key {
    pub(crate) fn of(fields: impl IntoIterator<Item = Selection>) -> Self {
        Self {
            fields: FieldSet(fields.into_iter().collect()),
            is_resolvable: true,
        }
    }
}

impl Member {
    pub(crate) fn of(name: &str, type_name: &str) -> Self {
        Self {
            name: name.into(),
            ty: Some(TypeRef::Named(type_name.into())),
            ..Self::default()
        }
    }
}

type TypeEdit = Box<dyn Fn(&mut Definition)>;

fn edits_of(ty: &Definition) -> Vec<TypeEdit> {
    let mut edits: Vec<TypeEdit> = Vec::new();
    edits.extend(
        (0..ty.related.len())
            .map(|at| -> TypeEdit { Box::new(move |it| drop(it.related.remove(at))) }),
    );
    // An entity with no key in one subgraph is no plainer.
    edits.extend(
        (0..ty.keys.len())
            .filter(|_| ty.keys.len() > 1)
            .map(|at| -> TypeEdit { Box::new(move |it| drop(it.keys.remove(at))) }),
    );
    if ty.is_extension || ty.is_inaccessible {
        edits.push(Box::new(|it| {
            (it.is_extension, it.is_inaccessible) = (false, false)
        }));
    }
    // A composer keeps only the input fields and enum values that all subgraphs have, so those go
    // from all at once.
    let fields = ty.members.iter().filter(|_| ty.sort.is_composite());
    for (at, member) in fields.enumerate() {
        edits.push(Box::new(move |it| drop(it.members.remove(at))));
        let mut plainer = vec![
            Member {
                overrides: None,
                ..member.clone()
            },
            Member {
                is_inaccessible: false,
                ..member.clone()
            },
        ];
        plainer.extend(
            smaller_sets(&member.requires)
                .into_iter()
                .map(|requires| Member {
                    requires,
                    ..member.clone()
                }),
        );
        plainer.extend(
            smaller_sets(&member.provides)
                .into_iter()
                .map(|provides| Member {
                    provides,
                    ..member.clone()
                }),
        );
        plainer.retain(|it| it != member);
        edits.extend(
            plainer
                .into_iter()
                .map(|new| -> TypeEdit { Box::new(move |it| it.members[at] = new.clone()) }),
        );
    }
    edits
}

/// The empty one, and each that lacks one selection.
fn smaller_sets(set: &FieldSet) -> Vec<FieldSet> {
    let mut sets = vec![FieldSet::default()];
    for (at, selection) in set.0.iter().enumerate() {
        let with = |inner: Option<FieldSet>| {
            let mut smaller = set.clone();
            smaller.0.splice(
                at..=at,
                inner.map(|inner| Selection {
                    inner,
                    ..selection.clone()
                }),
            );
            smaller
        };
        sets.extend((set.0.len() > 1).then(|| with(None)));
        sets.extend(
            smaller_sets(&selection.inner)
                .into_iter()
                .skip(1)
                .map(|it| with(Some(it))),
        );
    }
    sets
}
