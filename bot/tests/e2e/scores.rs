//! Highscores, and the options that a host is offered again.
