//! Seeds, from the corpus.
