//! Suggestions for an argument that is being typed.
