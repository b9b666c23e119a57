//! No built-in parser panics, and each gives the reference's verdict and tree, but for its known
//! issues. The coverage of all of them guides the search, so what is new to one is tried on all.

#![no_main]

gqlconform_fuzz::judged_target!(gqlconform_fuzz::parsers::differential());
