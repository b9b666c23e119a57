//! A stack that no nesting overflows. An overflow ends a fuzzer's process, and the depth at which
//! each parser dies is known already: `gqlconform run` measures it.

/// Some thirty times what the hungriest parser takes for a level.
const FOR_EACH_BRACKET: usize = 64 << 10;
const BASE: usize = 1 << 20;

/// Counts bytes and not tokens, as a parser may end a string where the reference does not.
pub(crate) fn with_room_for<T>(input: &[u8], call: impl FnOnce() -> T) -> T {
    let brackets = input.iter().filter(|byte| b"{[(".contains(byte)).count();
    let room = BASE + brackets * FOR_EACH_BRACKET;
    stacker::maybe_grow(room, room, call)
}
