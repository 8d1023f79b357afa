//! The options under which the conformance suite plays each game.

use bettler_engine::{Game, OptionKind, OptionSpec, Settings};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

/// A game with more combinations than this is played under a seeded sample of so many.
const MAX_COMBINATIONS: usize = 96;

pub(crate) fn combinations<G: Game>() -> Vec<Settings> {
    // A game may refuse a combination, but not its own defaults.
    G::new(&Settings::new()).unwrap();
    let count: usize = G::OPTIONS.iter().map(|spec| values(spec).len()).product();
    if count <= MAX_COMBINATIONS && G::HOUSE_RULES.is_none() {
        every::<G>()
    } else {
        sampled::<G>()
    }
}

fn values(spec: &OptionSpec) -> Vec<Value> {
    let mut values: Vec<Value> = match spec.kind {
        OptionKind::Flag { .. } => vec![false.into(), true.into()],
        OptionKind::Choice { values, .. } => values.iter().map(|&name| name.into()).collect(),
        // Longer matches test nothing new, so the time is spent on more combinations instead.
        OptionKind::Number { .. } if spec.key == "hands" => vec![1.into(), 2.into()],
        OptionKind::Number { min, max, default, usual } => {
            [min, max, default].iter().chain(usual).map(|&number| number.into()).collect()
        }
    };
    values.sort_by_key(Value::to_string);
    values.dedup();
    values
}

fn every<G: Game>() -> Vec<Settings> {
    let mut all = vec![Settings::new()];
    for spec in G::OPTIONS {
        let values = values(spec);
        let with = |settings: &Settings, value: &Value| {
            settings.clone().into_iter().chain([(spec.key.into(), value.clone())]).collect()
        };
        all = all.iter().flat_map(|s| values.iter().map(move |value| with(s, value))).collect();
    }
    all.retain(|settings| G::new(settings).is_ok());
    all
}

/// Every value of every option and every built-in rule set in turn, with the rest drawn at random
/// until the game accepts them.
fn sampled<G: Game>() -> Vec<Settings> {
    let single = |spec: &OptionSpec, value| Settings::from([(spec.key.to_owned(), value)]);
    let each_value = |spec| values(spec).into_iter().map(move |value| single(spec, value));
    let mut musts: Vec<Settings> = G::OPTIONS.iter().flat_map(each_value).collect();
    let sets: Vec<Settings> = G::HOUSE_RULES
        .iter()
        .flat_map(|rules| rules.built_in.iter().map(|text| (rules.read)(text).unwrap().settings))
        .collect();
    musts.extend([sets.clone(), sets].concat());

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut draw = |must: &Settings| {
        let any = |spec: &OptionSpec| single(spec, values(spec).choose(&mut rng).unwrap().clone());
        G::OPTIONS.iter().flat_map(any).chain(must.clone()).collect::<Settings>()
    };
    let playable = |must| {
        let found = (0..1000).map(|_| draw(must)).find(|settings| G::new(settings).is_ok());
        found.unwrap_or_else(|| panic!("{} cannot be played with {must:?}", G::NAME))
    };
    musts.iter().cycle().take(MAX_COMBINATIONS.max(musts.len())).map(playable).collect()
}
