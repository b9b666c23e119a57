//! All of the project's `unsafe`: an allocator that counts, and memory shared between processes.
//! Neither has a safe interface.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use memmap2::MmapRaw;

/// Bytes that are live, but for each thread's `UNREPORTED`.
static LIVE: AtomicI64 = AtomicI64::new(0);
static CAP: AtomicU64 = AtomicU64::new(u64::MAX);

/// An atomic addition costs as much as a small allocation, so threads report in steps of this.
const STEP_BYTES: i64 = 64 << 10;

// These have no destructors, so using them never allocates.
thread_local! {
    static ALLOCATED: Cell<u64> = const { Cell::new(0) };
    static UNREPORTED: Cell<i64> = const { Cell::new(0) };
}

/// Makes allocation fail once this many bytes are live. An address-space limit would not do: Node
/// inherits it and reserves far more than it uses, and macOS ignores it.
pub fn cap_memory(bytes: u64) {
    CAP.store(bytes, Relaxed);
}

/// All bytes that this thread has allocated so far, freed or not.
pub fn allocated_bytes() -> u64 {
    ALLOCATED.get()
}

/// About how many bytes are allocated and not freed.
pub fn live_bytes() -> u64 {
    LIVE.load(Relaxed).try_into().unwrap_or(0)
}

/// The functions above work in a program that makes this its `#[global_allocator]`.
pub struct CappedAllocator;

/// Notes that live memory changes by this much, unless that is growth past the cap.
#[inline]
fn admit(change: i64) -> bool {
    let mut unreported = UNREPORTED.get().saturating_add(change);
    if unreported.abs() >= STEP_BYTES {
        let live = LIVE.load(Relaxed).saturating_add(unreported);
        if change > 0 && u64::try_from(live).is_ok_and(|live| live > CAP.load(Relaxed)) {
            return false;
        }
        LIVE.fetch_add(std::mem::take(&mut unreported), Relaxed);
    }
    UNREPORTED.set(unreported);
    ALLOCATED.set(ALLOCATED.get().wrapping_add(change.max(0) as u64));
    true
}

// SAFETY: every call is passed on to `System` unchanged, or refused with a null pointer.
unsafe impl GlobalAlloc for CappedAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !admit(layout.size() as i64) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller upholds `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        admit(-(layout.size() as i64));
        // SAFETY: the caller upholds `dealloc`'s contract, and `System` made the block.
        unsafe { System.dealloc(pointer, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        if !admit(new_size as i64 - layout.size() as i64) {
            return std::ptr::null_mut();
        }

        // SAFETY: the caller upholds `realloc`'s contract, and `System` made the block.
        unsafe { System.realloc(pointer, layout, new_size) }
    }
}

/// `N` atomic words in a file that two processes map.
pub struct SharedWords<const N: usize>(MmapRaw);

impl<const N: usize> SharedWords<N> {
    pub fn map(file: &File) -> io::Result<Self> {
        file.set_len(size_of::<[AtomicU64; N]>() as u64)?;
        MmapRaw::map_raw(file).map(Self)
    }

    pub fn words(&self) -> &[AtomicU64; N] {
        // SAFETY: the mapping is page-aligned, writable and as long as the array, and lives as
        // long as `self`. The file has no name, and both processes use it only through atomics.
        unsafe { &*self.0.as_mut_ptr().cast() }
    }
}
