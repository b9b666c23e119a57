//! All of the project's `unsafe`: an allocator that counts, and memory shared between processes.
//! Neither has a safe interface.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapRaw;

static ALLOCATED: AtomicU64 = AtomicU64::new(0);
static FREED: AtomicU64 = AtomicU64::new(0);
static CAP: AtomicU64 = AtomicU64::new(u64::MAX);

/// Makes allocation fail once this many bytes are live. An address-space limit would not do: Node
/// inherits it and reserves far more than it uses, and macOS ignores it.
pub fn cap_memory(bytes: u64) {
    CAP.store(bytes, Relaxed);
}

/// All bytes allocated so far, freed or not.
pub fn allocated_bytes() -> u64 {
    ALLOCATED.load(Relaxed)
}

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

fn admit(bytes: usize) -> bool {
    let allocated = ALLOCATED
        .fetch_add(bytes as u64, Relaxed)
        .saturating_add(bytes as u64);
    let is_admitted = allocated.saturating_sub(FREED.load(Relaxed)) <= CAP.load(Relaxed);
    if !is_admitted {
        ALLOCATED.fetch_sub(bytes as u64, Relaxed);
    }
    is_admitted
}

// SAFETY: every call is passed on to `System` unchanged, or refused with a null pointer.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !admit(layout.size()) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller upholds `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        FREED.fetch_add(layout.size() as u64, Relaxed);
        // SAFETY: the caller upholds `dealloc`'s contract, and `System` made the block.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        if !admit(new_size.saturating_sub(layout.size())) {
            return std::ptr::null_mut();
        }
        if new_size < layout.size() {
            FREED.fetch_add((layout.size() - new_size) as u64, Relaxed);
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
