//! Avatars and animations.
