//! What a parser implements to be tested: [`Target`], and one trait for each further thing that
//! it offers. [`Candidate`](crate::Candidate) switches those on.

#[doc(inline)]
pub use gqlconform_subject::{
    BorrowsInput, Coordinates, Lossless, PlacedText, Print, PrintValues, Recovers, Rejection,
    SecondEntry, Target, ToTree,
};
