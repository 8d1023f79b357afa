//! Premoves.
