//! Subgraphs like real ones. They grow by random steps, and a step stays only if they still compose.

use gqlconform_reference::schema::{TypeRef, is_built_in_type};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::field_set::{FieldSet, Selection};
use crate::subgraphs::{
    Definition, Key, MUTATION, Member, QUERY, Sort, Subgraph, Subgraphs, TYPENAME,
};
use crate::supergraph::Supergraph;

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

/// Each set has a few of these, so that a common fault of one does not mask the others'.
const FEATURES: [Step; 20] = [
    |it, at| it.require_within_an_abstract(at),
    |it, at| it.require_within_an_abstract(at),
    |it, at| it.add_to_siblings(at),
    |it, at| it.add_requires(at),
    |it, at| it.add_interface(at),
    |it, at| it.add_interface_object(at),
    |it, at| it.add_requires(at),
    |it, at| it.add_requires(at),
    |it, at| it.add_provides(at),
    |it, at| it.share(at),
    |it, at| it.share(at),
    |it, at| it.take_over(at),
    |it, at| it.add_key(at),
    |it, at| it.add_interface(at),
    |it, at| it.add_interface_object(at),
    |it, at| it.add_union(at),
    |it, at| it.add_to_siblings(at),
    |it, at| {
        it.any_composite()
            .and_then(|name| it.add_field(at, MUTATION, &name))
    },
    |it, at| {
        it.any_object(at, |_| true)
            .and_then(|name| it.add_field(at, &name, QUERY))
    },
    |it, at| it.hide(at),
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

    /// A second key: plain, compound or nested. Another subgraph may come to have only that one.
    fn add_key(&mut self, at: usize) -> Option<()> {
        let (name, field) = (self.any_entity(at)?, self.name('k'));
        let leaf = |name: &str| Selection::field(name, FieldSet::default());
        let (member, key) = match self.rng.random_range(0..3) {
            0 => (Member::of(&field, "String"), Key::of([leaf(&field)])),
            1 => (
                Member::of(&field, "Int"),
                Key::of([leaf("id"), leaf(&field)]),
            ),
            _ => {
                let inner = self.add_object(at)?;
                let within = leaf(
                    &self.all.list[at]
                        .named(&inner)?
                        .members
                        .iter()
                        .find(|it| it.arguments.is_empty())?
                        .name,
                );
                (
                    Member::of(&field, &inner),
                    Key::of([Selection::field(&field, FieldSet(vec![within]))]),
                )
            }
        };
        self.put(at, &name, member)?;
        self.all.list[at].named_mut(&name)?.keys.push(key.clone());
        let other = (0..self.all.list.len())
            .filter(|&it| self.all.list[it].named(&name).is_none())
            .choose(self.rng);
        other.map_or(Some(()), |other| {
            let leaf = self.new_leaf(other);
            self.put(other, &name, leaf)?;
            self.all.list[other]
                .named_mut(&name)?
                .keys
                .push(key.clone());
            self.bring_fields(other, &name, &key.fields)
        })
    }

    /// Selects fields of a type that the subgraph lacks, and declares them `@external`.
    fn borrow(
        &mut self,
        at: usize,
        type_name: &str,
        depth: usize,
        is_within_an_external: bool,
    ) -> Option<FieldSet> {
        let ty = self.all.list[at]
            .named(type_name)
            .filter(|it| depth < 4 && !is_a_root(it))?
            .clone();
        let mut set = FieldSet::default();
        for _ in 0..if self.sometimes(3) { 2 } else { 1 } {
            let selection = if ty.sort.is_an_object() {
                self.borrow_field(at, &ty, depth, is_within_an_external)?
            } else {
                let object = self.all.list[at]
                    .objects_within(type_name)
                    .choose(self.rng)?
                    .name
                    .clone();
                let inner = self.borrow(at, &object, depth + 1, is_within_an_external)?;
                Selection {
                    is_a_fragment: true,
                    ..Selection::field(&object, inner)
                }
            };
            set.0.extend(
                set.0
                    .iter()
                    .all(|it| it.name != selection.name)
                    .then_some(selection),
            );
        }
        if self.sometimes(16) {
            set.0
                .insert(0, Selection::field(TYPENAME, FieldSet::default()));
        }
        Some(set)
    }

    fn borrow_field(
        &mut self,
        at: usize,
        ty: &Definition,
        depth: usize,
        is_within_an_external: bool,
    ) -> Option<Selection> {
        let is_own = |it: &Member| ty.member(&it.name).is_some_and(|it| !it.is_external);
        let is_composite = |all: &Subgraphs, it: &Member| {
            all.definitions(it.type_name())
                .any(|it| it.1.sort.is_composite())
        };
        let field = (0..6).find_map(|_| {
            let field = self.any_field(&ty.name)?;
            (is_within_an_external || !is_own(&field) || is_composite(&self.all, &field))
                .then_some(field)
        })?;
        self.put(
            at,
            &ty.name,
            Member {
                is_external: true,
                ..plain(&field)
            },
        )?;
        let mut selection = Selection::field(&field.name, FieldSet::default());
        if is_composite(&self.all, &field) {
            selection.inner = self.borrow(
                at,
                field.type_name(),
                depth + 1,
                is_within_an_external || !is_own(&field),
            )?;
        }
        if field
            .arguments
            .first()
            .is_some_and(|it| it.type_name() == "Int")
            && !self.sometimes(4)
        {
            let number = self.rng.random_range(1..=2);
            selection
                .arguments
                .push(("x".into(), number.to_string(), number.into()));
        }
        Some(selection)
    }

    fn add_requires(&mut self, at: usize) -> Option<()> {
        let name = self.any_entity(at)?;
        let requires = self.borrow(at, &name, 0, false)?;
        let target = self.any_composite().filter(|_| self.sometimes(5));
        let field = match target {
            Some(target) => self.new_field(at, &target),
            None => self.new_leaf(at),
        };
        self.put(at, &name, Member { requires, ..field })
    }

    /// Requires a field of one of the objects that a field of the subgraph's own may give. Another
    /// subgraph gets a field of each of those objects.
    fn require_within_an_abstract(&mut self, at: usize) -> Option<()> {
        let Some(wider) = self
            .any_type(|other, it| other == at && matches!(it.sort, Sort::Interface | Sort::Union))
        else {
            return if self.rng.random() {
                self.add_interface(at)
            } else {
                self.add_union(at)
            };
        };
        let other = (0..self.all.list.len())
            .filter(|&it| it != at)
            .choose(self.rng)?;
        let objects = self.all.list[at]
            .objects_within(&wider.name)
            .filter(|it| !it.keys.is_empty());
        for object in Vec::from_iter(objects.map(|it| it.name.clone())) {
            let leaf = self.new_leaf(other);
            self.bring(other, &object)?;
            self.put(other, &object, leaf)?;
        }
        if wider.sort == Sort::Interface && self.rng.random() {
            self.key_an_interface(other, &wider.name)?;
        }
        let (holder, link) = (self.any_entity(at)?, self.new_field(at, &wider.name));
        let requires = FieldSet(vec![Selection::field(
            &link.name,
            self.borrow(at, &wider.name, 1, false)?,
        )]);
        let leaf = Member {
            requires,
            ..self.new_leaf(at)
        };
        self.put(at, &holder, link)?;
        self.put(at, &holder, leaf)
    }

    /// Makes an interface an entity of a subgraph, which must then have all its objects.
    fn key_an_interface(&mut self, at: usize, name: &str) -> Option<()> {
        let objects = self.all.list.iter().flat_map(|it| it.objects_within(name));
        let objects = Vec::from_iter(objects.map(|it| it.name.clone()));
        if self.all.list[at].named(name).is_none() {
            self.all.list[at]
                .types
                .push(Definition::of(name, Sort::Interface, []));
        }
        self.put(at, name, Member::of("id", "ID"))?;
        self.all.list[at].named_mut(name)?.keys =
            vec![Key::of([Selection::field("id", FieldSet::default())])];
        objects.iter().try_for_each(|it| self.relate(at, it, name))
    }

    fn add_provides(&mut self, at: usize) -> Option<()> {
        let target = self.any_composite()?;
        self.bring(at, &target)?;
        let provides = self.borrow(at, &target, 0, false)?;
        let holder = self.any_object(at, |_| true).filter(|_| self.rng.random());
        let field = Member {
            provides,
            ..self.new_field(at, &target)
        };
        self.put(at, holder.as_deref().unwrap_or(QUERY), field)
    }

    /// A field of another subgraph's, with its type.
    fn foreign_field(&mut self, at: usize) -> Option<(String, Member)> {
        let ty = self
            .any_type(|other, it| other != at && it.sort == Sort::Object && it.name != MUTATION)?;
        self.bring(at, &ty.name)?;
        let field = self.any_field(&ty.name)?;
        self.all.list[at]
            .field(&ty.name, &field.name)
            .is_none()
            .then(|| (ty.name, plain(&field)))
    }

    fn share(&mut self, at: usize) -> Option<()> {
        let (name, mut field) = self.foreign_field(at)?;
        if self.sometimes(3) {
            field.ty = field.ty.map(|ty| match ty {
                TypeRef::NonNull(inner) => *inner,
                ty => TypeRef::NonNull(Box::new(ty)),
            });
        }
        self.put(at, &name, field)
    }

    fn take_over(&mut self, at: usize) -> Option<()> {
        let (name, field) = self.foreign_field(at)?;
        let from = self.all.list.iter().find(|it| {
            it.field(&name, &field.name)
                .is_some_and(|it| !it.is_external)
        })?;
        self.put(
            at,
            &name,
            Member {
                overrides: Some(from.name.clone()),
                ..field
            },
        )
    }

    fn hide(&mut self, at: usize) -> Option<()> {
        let name = self.any_object(at, |_| true)?;
        self.all.list[at]
            .named_mut(&name)?
            .members
            .iter_mut()
            .filter(|it| !it.is_external)
            .choose(self.rng)?
            .is_inaccessible = true;
        Some(())
    }

    /// Gives an interface or a union two or three objects, old or new, and a field that leads to it.
    fn add_abstract(&mut self, at: usize, ty: Definition) -> Option<()> {
        self.all.list[at].types.push(ty.clone());
        for _ in 0..self.rng.random_range(2..=3) {
            let is_new = self.rng.random();
            let object = if is_new {
                self.add_object(at)
            } else {
                self.any_object(at, |it| it.sort == Sort::Object)
            }?;
            self.relate(at, &object, &ty.name)?;
        }
        self.lead_to(at, &ty.name)
    }

    fn add_union(&mut self, at: usize) -> Option<()> {
        let union = Definition::of(&self.name('U'), Sort::Union, []);
        self.add_abstract(at, union)
    }

    fn add_interface(&mut self, at: usize) -> Option<()> {
        let field = match self.any_composite().filter(|_| self.sometimes(3)) {
            Some(target) => self.new_field(at, &target),
            None if self.rng.random() => Member::of("id", "ID"),
            None => self.new_leaf(at),
        };
        let interface = Definition::of(&self.name('I'), Sort::Interface, [field]);
        self.add_abstract(at, interface)
    }

    /// Makes an entity interface, or gives one a field from a subgraph that knows none of its objects.
    fn add_interface_object(&mut self, at: usize) -> Option<()> {
        let (id, key) = (
            Member::of("id", "ID"),
            Key::of([Selection::field("id", FieldSet::default())]),
        );
        let Some(interface) =
            self.any_type(|_, it| it.sort == Sort::Interface && !it.keys.is_empty())
        else {
            let fields = [id, self.new_leaf(at)];
            let interface = Definition::of(&self.name('I'), Sort::Interface, fields);
            return self.add_abstract(
                at,
                Definition {
                    keys: vec![key],
                    ..interface
                },
            );
        };
        let name = &interface.name;
        if self.all.list[at].named(name).is_none() {
            let stand_in = Definition::of(name, Sort::InterfaceObject, [id]);
            self.all.list[at].types.push(Definition {
                keys: vec![key],
                ..stand_in
            });
        }
        if self.rng.random() {
            self.lead_to(at, name)?;
        }
        let leaf = self.new_leaf(at);
        self.put(at, name, leaf)
    }

    /// Gives the objects of an interface or a union fields of one name, which a fetch must keep apart.
    fn add_to_siblings(&mut self, at: usize) -> Option<()> {
        let Some(wider) = self.any_type(|_, it| matches!(it.sort, Sort::Interface | Sort::Union))
        else {
            return self.add_union(at);
        };
        let target = self
            .any_type(|_, it| it.sort == Sort::Object && !it.keys.is_empty())
            .filter(|_| !self.sometimes(3));
        let field = match target {
            Some(target) => self.new_field(at, &target.name),
            None => self.new_leaf(at),
        };
        let objects = self
            .all
            .list
            .iter()
            .flat_map(|it| it.objects_within(&wider.name));
        Vec::from_iter(objects.map(|it| it.name.clone()))
            .iter()
            .try_for_each(|object| {
                self.bring(at, object)?;
                self.copy_field(at, object, &field)
            })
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
