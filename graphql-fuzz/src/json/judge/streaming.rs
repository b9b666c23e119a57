//! The streaming gate.

use std::io::{self, Read};

use super::difference::contradiction;
use super::{Fault, Gate, Part, Symptom, Trial};
use crate::Rejection;
use crate::json::quirks::without_mark;
use crate::json::{Problem, Target, Value, validate};

/// One byte splits every token, character and escape.
const PIECE_SIZES: [usize; 3] = [1, 3, usize::MAX];
const COPIES: usize = 3;

/// Gives no more than `size` bytes a call, as a socket may.
struct Pieces<'a> {
    rest: &'a [u8],
    size: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.size.min(buffer.len());
        self.rest.read(&mut buffer[..size])
    }
}

impl<T: Target> Trial<'_, T> {
    /// `input` is invalid, and `parse` refused it.
    pub(super) fn stream_invalid(&mut self, input: &[u8]) {
        let (Some(parse_stream), Err(violation)) =
            (self.candidate.parse_stream, validate(without_mark(input)))
        else {
            return;
        };
        (self.enter)(Part::Stream);
        let target = &self.candidate.target;
        if PIECE_SIZES
            .iter()
            .any(|&size| parse_stream(target, &mut Pieces { rest: input, size }).is_ok())
        {
            let (symptom, expected) = (
                Symptom::StreamAccepts(violation.problem),
                format!("An error: {violation}"),
            );
            self.note(Fault::new(
                symptom,
                Gate::Streaming,
                input,
                expected,
                "It is accepted from a stream",
            ));
        }
    }

    /// `input` is valid, and `parse` read it as `whole`.
    pub(super) fn stream_valid(&mut self, input: &[u8], whole: Option<&Value>) {
        let fault = PIECE_SIZES.iter().find_map(|&size| {
            self.stream_one(input, whole, size)
                .or_else(|| self.stream_many(input, whole, size))
        });
        self.judgement.faults.extend(fault);
    }

    fn stream_one(&mut self, input: &[u8], whole: Option<&Value>, size: usize) -> Option<Fault> {
        let parse_stream = self.candidate.parse_stream?;
        self.exercise(Gate::Streaming);
        (self.enter)(Part::Stream);
        let stream = &mut Pieces { rest: input, size };
        let documents = parse_stream(&self.candidate.target, stream).map(|document| vec![document]);
        self.compare_streamed(input, whole, 1, documents)
    }

    fn stream_many(&mut self, input: &[u8], whole: Option<&Value>, size: usize) -> Option<Fault> {
        // A byte order mark has no place in the middle of a stream, nor a line end in a line.
        let fits_a_line =
            without_mark(input) == input && !input.iter().any(|byte| b"\n\r".contains(byte));
        let parse_many = self.candidate.parse_many.filter(|_| fits_a_line)?;
        self.exercise(Gate::Streaming);
        (self.enter)(Part::Stream);
        let target = &self.candidate.target;
        let lines = [input; COPIES].join(&b'\n');
        let cut_off = [input, b"\n["].concat();
        if parse_many(
            target,
            &mut Pieces {
                rest: &cut_off,
                size,
            },
        )
        .is_ok()
        {
            let (symptom, expected) = (
                Symptom::StreamAccepts(Problem::EarlyEnd),
                "An error, if a line with `[` follows",
            );
            return Some(Fault::new(
                symptom,
                Gate::Streaming,
                input,
                expected,
                "It is accepted",
            ));
        }
        let stream = &mut Pieces { rest: &lines, size };
        self.compare_streamed(input, whole, COPIES, parse_many(target, stream))
    }

    fn compare_streamed(
        &self,
        input: &[u8],
        whole: Option<&Value>,
        copies: usize,
        documents: Result<Vec<T::Document<'_>>, Rejection>,
    ) -> Option<Fault> {
        let fault = |symptom, expected: String, seen: String| {
            Some(Fault::new(symptom, Gate::Streaming, input, expected, seen))
        };
        let expected =
            format!("One value for each copy of the text, of which the stream holds {copies}");
        let documents = match documents {
            Ok(documents) if documents.len() == copies => documents,
            Ok(documents) => {
                return fault(
                    Symptom::StreamMisreads,
                    expected,
                    format!("It gives {}", documents.len()),
                );
            }
            Err(rejection) => {
                return fault(
                    Symptom::StreamRefuses,
                    expected,
                    format!("It is refused: {}", rejection.message),
                );
            }
        };
        let found = documents
            .iter()
            .find_map(|document| contradiction(whole?, &self.value_of(document)?));
        self.discard(documents);
        let found = found?;
        fault(Symptom::StreamMisreads, found.expected, found.seen)
    }
}
