//! The glue to libFuzzer, which only the targets link.

/// The library's mutator and cross-over.
#[macro_export]
macro_rules! structure_aware_mutator {
    () => {
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            // libFuzzer's own mutations use the dictionary, and what it saw compared.
            match seed % 4 {
                0 => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
                _ => $crate::libfuzzer::mutate(data, size, max_size, seed),
            }
        });

        libfuzzer_sys::fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
            $crate::libfuzzer::cross_over(first, second, out, seed)
        });
    };
}

/// A whole target, from a [`Harness`](crate::Harness).
#[macro_export]
macro_rules! judged_target {
    ($harness:expr) => {
        thread_local! {
            static SESSION: std::cell::RefCell<$crate::Session> =
                $crate::Session::new($harness, $crate::OnFinding::from_environment()).into();
        }

        libfuzzer_sys::fuzz_target!(
            // Made now, or replaying the known panics would count as the first input's coverage.
            init: SESSION.with(|_| ()),
            |bytes: &[u8]| -> libfuzzer_sys::Corpus {
                if SESSION.with_borrow_mut(|session| session.take(bytes)) {
                    libfuzzer_sys::Corpus::Keep
                } else {
                    libfuzzer_sys::Corpus::Reject
                }
            }
        );

        $crate::structure_aware_mutator!();
    };
}
