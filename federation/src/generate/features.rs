//! The steps that use federation's directives, and abstract types.

use gqlconform_reference::schema::TypeRef;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::{Growing, Step, is_a_root, plain};
use crate::field_set::{FieldSet, Selection};
use crate::subgraphs::{Definition, Key, MUTATION, Member, QUERY, Sort, Subgraphs, TYPENAME};

/// Each set has a few of these, so that a common fault of one does not mask the others'.
pub(super) const FEATURES: [Step; 20] = [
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

impl Growing<'_> {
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
