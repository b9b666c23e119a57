//! Generators that walk the grammar.
