//! The engine's tests, all through its public interface.

mod cards;
mod coach;
mod combinations;
mod computer;
mod conformance;
mod fairness;
mod karuta;
mod keyboards;
mod learning;
mod options;
mod parsers;
mod president;
mod records;
mod rules;
mod said;
mod search;
mod sheepshead;
mod table;
mod trade;
mod typed;
mod views;

/// The same cases on every run.
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 1000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
