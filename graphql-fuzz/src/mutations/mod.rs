//! Mutations of any bytes.
