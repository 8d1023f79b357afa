//! The pictures that people are sent.
