//! Subgraphs like real ones. They grow by random steps, and a step stays only if they still compose.

mod features;

use gqlconform_reference::schema::{TypeRef, is_built_in_type};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::field_set::{FieldSet, Selection};
use crate::subgraphs::{Definition, Key, MUTATION, Member, QUERY, Sort, Subgraph, Subgraphs};
use crate::supergraph::Supergraph;
use features::FEATURES;

/// A change to one subgraph. `None` if it does not apply.
type Step = fn(&mut Growing<'_>, usize) -> Option<()>;

/// Every set of subgraphs has these, the first most often.
const PLAIN_STEPS: [Step; 6] = [
    |it, at| it.add_leaf(at),
    |it, at| it.add_leaf(at),
    |it, at| it.add_leaf(at),
    |it, at| it.add_link(at),
    |it, at| it.add_object(at).and_then(|name| it.lead_to(at, &name)),
    |it, at| {
        it.any_composite()
            .and_then(|name| it.add_field(at, QUERY, &name))
    },
];

struct Growing<'r> {
    all: Subgraphs,
    rng: &'r mut StdRng,
    names: usize,
}

impl Subgraphs {
    /// Two to five subgraphs that [compose](Supergraph::is_composable).
    pub fn generate(rng: &mut StdRng) -> Self {
        loop {
            let names = &["a", "b", "c", "d", "e"][..*[2, 2, 3, 3, 4, 5].choose(rng).unwrap_or(&2)];
            let list = names.iter().map(|&name| Subgraph {
                name: name.into(),
                types: Vec::new(),
            });
            let all = Self {
                list: list.collect(),
                directives: Vec::new(),
            };
            let features: Vec<Step> = (0..rng.random_range(2..=5))
                .filter_map(|_| FEATURES.choose(rng).copied())
                .collect();
            let mut growing = Growing { all, rng, names: 0 };
            growing.try_step(|it, at| {
                it.add_object(at)
                    .and_then(|name| it.add_field(at, QUERY, &name))
            });
            for round in 0..growing.rng.random_range(10..22) {
                let steps = if round > 2 && growing.rng.random() {
                    &features[..]
                } else {
                    &PLAIN_STEPS
                };
                let step = steps[growing.rng.random_range(0..steps.len())];
                (0..4).any(|_| growing.try_step(step));
            }
            growing.all.tidy();
            if growing.all.list.len() > 1 {
                return growing.all;
            }
        }
    }
}

impl Growing<'_> {
    fn try_step(&mut self, step: Step) -> bool {
        let (before, at) = (
            self.all.clone(),
            self.rng.random_range(0..self.all.list.len()),
        );
        let composes = |all: &Subgraphs| {
            let mut tidied = all.clone();
            tidied.tidy();
            let is_whole = tidied
                .list
                .iter()
                .eq(all.list.iter().filter(|it| !it.types.is_empty()));
            is_whole && Supergraph::read(&tidied.compose()).is_ok_and(|it| it.is_composable())
        };
        let stays = step(self, at).is_some() && composes(&self.all);
        if !stays {
            self.all = before;
        }
        stays
    }

    fn name(&mut self, letter: char) -> String {
        self.names += 1;
        format!("{letter}{}", self.names)
    }

    fn sometimes(&mut self, one_in: u32) -> bool {
        self.rng.random_ratio(1, one_in)
    }

    /// One subgraph's definition of a type.
    fn any_type(&mut self, is_wanted: impl Fn(usize, &Definition) -> bool) -> Option<Definition> {
        let types = self
            .all
            .list
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.types.iter().map(move |ty| (at, ty)));
        types
            .filter(|(at, ty)| is_wanted(*at, ty))
            .choose(self.rng)
            .map(|it| it.1.clone())
    }

    fn any_composite(&mut self) -> Option<String> {
        self.any_type(|_, it| it.sort.is_composite() && !is_a_root(it))
            .map(|it| it.name)
    }

    /// An object type, which the subgraph then has.
    fn any_object(&mut self, at: usize, is_wanted: impl Fn(&Definition) -> bool) -> Option<String> {
        let is_here_or_an_entity =
            |other, it: &Definition| other == at || it.sort == Sort::Object && !it.keys.is_empty();
        let ty = self.any_type(|other, it| {
            it.sort.is_an_object()
                && !is_a_root(it)
                && is_here_or_an_entity(other, it)
                && is_wanted(it)
        })?;
        self.bring(at, &ty.name).map(|()| ty.name)
    }

    fn any_entity(&mut self, at: usize) -> Option<String> {
        self.any_object(at, |it| !it.keys.is_empty())
    }

    /// A field that some subgraph resolves.
    fn any_field(&mut self, type_name: &str) -> Option<Member> {
        let fields = self.all.definitions(type_name).flat_map(|it| &it.1.members);
        fields
            .filter(|it| !it.is_external)
            .choose(self.rng)
            .cloned()
    }

    /// Gives a subgraph as much of a type as it needs in order to name it.
    fn bring(&mut self, at: usize, name: &str) -> Option<()> {
        if is_built_in_type(name) || name == QUERY || self.all.list[at].named(name).is_some() {
            return Some(());
        }
        let model = self.any_type(|_, it| it.name == name)?;
        let mut copy = Definition::of(name, model.sort, []);
        copy.keys.extend(
            model
                .keys
                .choose(self.rng)
                .filter(|_| model.sort != Sort::Interface)
                .cloned(),
        );
        copy.keys
            .iter_mut()
            .for_each(|it| it.is_resolvable = !self.sometimes(10));
        copy.is_extension =
            model.sort == Sort::Object && !copy.keys.is_empty() && self.sometimes(10);
        self.all.list[at].types.push(copy.clone());
        if let Some(key) = copy.keys.first() {
            return self.bring_fields(at, name, &key.fields);
        }
        let is_partial = self.sometimes(3);
        let is_abstract = matches!(model.sort, Sort::Interface | Sort::Union);
        let fields: Vec<_> = (model.members.iter().enumerate())
            .filter(|(number, it)| {
                !it.is_external
                    && (*number == 0
                        || !model.sort.is_composite()
                        || !is_partial
                        || self.rng.random())
            })
            .map(|it| it.1.clone())
            .collect();
        fields
            .iter()
            .try_for_each(|it| self.copy_field(at, name, it))?;
        let objects = self
            .all
            .list
            .iter()
            .flat_map(|it| it.objects_within(name))
            .filter(|it| is_abstract && it.name != name);
        let objects: Vec<_> = objects.map(|it| it.name.clone()).collect();
        for (number, object) in objects.iter().enumerate() {
            if number == 0 || !is_partial || self.rng.random() {
                self.relate(at, object, name)?;
            }
        }
        Some(())
    }

    fn bring_fields(&mut self, at: usize, type_name: &str, set: &FieldSet) -> Option<()> {
        set.0.iter().try_for_each(|selection| {
            let field = self
                .all
                .definitions(type_name)
                .find_map(|it| it.1.member(&selection.name))?
                .clone();
            self.copy_field(at, type_name, &field)?;
            self.bring_fields(at, field.type_name(), &selection.inner)
        })
    }

    /// Makes an object type a member of a union, or an implementation of an interface.
    fn relate(&mut self, at: usize, object: &str, name: &str) -> Option<()> {
        self.bring(at, object)?;
        let wider = self.all.list[at].named(name)?.clone();
        wider
            .members
            .iter()
            .try_for_each(|it| self.copy_field(at, object, it))?;
        let (holder, other) = if wider.sort == Sort::Union {
            (name, object)
        } else {
            (object, name)
        };
        let related = &mut self.all.list[at].named_mut(holder)?.related;
        related.extend((!related.iter().any(|it| it == other)).then(|| other.to_owned()));
        Some(())
    }

    /// Puts a field in a type, unless that has one of its name.
    fn put(&mut self, at: usize, type_name: &str, field: Member) -> Option<()> {
        if self.all.list[at].named(type_name).is_none() {
            self.all.list[at]
                .types
                .push(Definition::of(type_name, Sort::Object, []));
        }
        let (ty, types) = (
            self.all.list[at].named_mut(type_name)?,
            field.arguments.iter().chain([&field]),
        );
        ty.members
            .extend(ty.member(&field.name).is_none().then(|| field.clone()));
        types
            .filter(|it| it.ty.is_some())
            .try_for_each(|it| self.bring(at, it.type_name()))
    }

    fn copy_field(&mut self, at: usize, type_name: &str, field: &Member) -> Option<()> {
        self.put(at, type_name, plain(field))
    }

    fn new_field(&mut self, at: usize, type_name: &str) -> Member {
        let mut field = Member::of(&self.name('f'), type_name);
        let wrap = |ty: TypeRef, is_non_null| {
            if is_non_null {
                TypeRef::NonNull(Box::new(ty))
            } else {
                ty
            }
        };
        let mut ty = wrap(TypeRef::Named(type_name.into()), self.sometimes(4));
        for odds in [if is_built_in_type(type_name) { 8 } else { 3 }, 8] {
            if !self.sometimes(odds) {
                break;
            }
            ty = wrap(TypeRef::List(Box::new(ty)), self.sometimes(3));
        }
        field.ty = Some(ty);
        if self.sometimes(4) {
            let type_name =
                ["Int", "Int", "Int", "String", "Kind", "Filter"][self.rng.random_range(0..6)];
            let default = (type_name == "Int" && self.sometimes(4)).then(|| "7".to_owned());
            self.define_input(at, type_name);
            field.arguments.push(Member {
                default,
                ..Member::of("x", type_name)
            });
        }
        field
    }

    fn define_input(&mut self, at: usize, name: &str) {
        let value = |name: &str| Member {
            name: name.into(),
            ..Member::default()
        };
        let definition = match name {
            _ if self.all.list[at].named(name).is_some() => return,
            "Kind" => Definition::of(name, Sort::Enum, [value("ONE"), value("TWO")]),
            "Filter" => Definition::of(
                name,
                Sort::Input,
                [Member::of("n", "Int"), Member::of("s", "String")],
            ),
            _ => return,
        };
        self.all.list[at].types.push(definition);
    }

    fn new_leaf(&mut self, at: usize) -> Member {
        let type_name = [
            "String", "String", "String", "Int", "Int", "ID", "Float", "Kind",
        ][self.rng.random_range(0..8)];
        self.define_input(at, type_name);
        self.new_field(at, type_name)
    }

    fn add_field(&mut self, at: usize, holder: &str, type_name: &str) -> Option<()> {
        let field = self.new_field(at, type_name);
        self.put(at, holder, field)
    }

    fn add_leaf(&mut self, at: usize) -> Option<()> {
        let (holder, leaf) = (self.any_object(at, |_| true)?, self.new_leaf(at));
        self.put(at, &holder, leaf)
    }

    fn add_link(&mut self, at: usize) -> Option<()> {
        let target = self.any_composite()?;
        self.lead_to(at, &target)
    }

    /// Adds a field of this type, at the root or in some other type.
    fn lead_to(&mut self, at: usize, type_name: &str) -> Option<()> {
        let holder = if self.sometimes(3) {
            None
        } else {
            self.any_object(at, |it| it.name != type_name)
        };
        self.add_field(at, holder.as_deref().unwrap_or(QUERY), type_name)
    }

    /// Mostly an entity.
    fn add_object(&mut self, at: usize) -> Option<String> {
        let is_an_entity = !self.sometimes(5);
        let name = self.name(if is_an_entity { 'E' } else { 'V' });
        let mut ty = Definition::of(&name, Sort::Object, [self.new_leaf(at)]);
        if is_an_entity {
            ty.members.insert(0, Member::of("id", "ID"));
            ty.keys
                .push(Key::of([Selection::field("id", FieldSet::default())]));
        }
        self.all.list[at].types.push(ty);
        Some(name)
    }
}

fn is_a_root(ty: &Definition) -> bool {
    [QUERY, MUTATION].contains(&&*ty.name)
}

/// The field without what federation says of it in one subgraph.
fn plain(field: &Member) -> Member {
    Member {
        name: field.name.clone(),
        arguments: field.arguments.clone(),
        ty: field.ty.clone(),
        ..Member::default()
    }
}
