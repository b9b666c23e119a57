//! Reading each block's schema only once.

use std::cell::RefCell;
use std::rc::Rc;

/// What was made of the latest schema.
pub struct Latest<T>(RefCell<Option<(String, Rc<T>)>>);

impl<T> Latest<T> {
    pub const fn new() -> Self {
        Self(RefCell::new(None))
    }

    pub fn of(&self, schema: &str, make: impl FnOnce() -> T) -> Rc<T> {
        let mut latest = self.0.borrow_mut();
        latest.take_if(|(known, _)| known != schema);
        let (_, made) = latest.get_or_insert_with(|| (schema.to_owned(), Rc::new(make())));
        Rc::clone(made)
    }
}
