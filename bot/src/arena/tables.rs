//! The tables that the command line asks for.

use std::path::Path;

use anyhow::{Context, bail};
use bettler_engine::{
    Game, HouseRules, OptionError, OptionKind, OptionSpec, RuleSet, Settings, catalog,
};

use super::ArenaArgs;
use crate::text_file;

const SEATS: &str = "seats";

struct GameSpec {
    name: &'static str,
    options: &'static [OptionSpec],
    house: Option<HouseRules>,
    check: fn(&Settings) -> Result<(), OptionError>,
}

fn game_spec<G: Game>() -> GameSpec {
    let check = |settings: &Settings| G::new(settings).map(drop);
    GameSpec { name: G::NAME, options: G::OPTIONS, house: G::HOUSE_RULES, check }
}

/// The settings for each table size. All are playable.
pub(super) fn of(args: &ArenaArgs) -> anyhow::Result<Vec<Settings>> {
    let game = catalog!(game_spec).into_iter().find(|game| game.name == args.game);
    let game = game.with_context(|| format!("there is no game {:?}", args.game))?;
    let mut settings = match &args.rules {
        Some(name) => rule_set(&game, name)?.settings,
        None => Settings::new(),
    };
    for option in &args.options {
        let Some((key, value)) = option.split_once('=') else {
            bail!("--option takes KEY=VALUE, not {option:?}");
        };
        let Some(spec) = game.options.iter().find(|spec| spec.key == key.trim()) else {
            let keys: Vec<_> = game.options.iter().map(|spec| spec.key).collect();
            bail!("{} has no option {key:?}; it has {}", game.name, keys.join(", "));
        };
        let refusal = || format!("option {} cannot be {value:?}; it takes {}", spec.key, spec.kind);
        settings.insert(spec.key.into(), spec.parse(value).with_context(refusal)?);
    }

    let seated = |seats: u32| {
        let mut settings = settings.clone();
        settings.insert(SEATS.into(), seats.into());
        (game.check)(&settings).map(|()| settings)
    };
    if !args.seats.is_empty() {
        return Ok(args.seats.iter().copied().map(seated).collect::<Result<_, _>>()?);
    }
    let sizes = game.options.iter().find(|spec| spec.key == SEATS).map(|spec| spec.kind);
    let tables: Vec<_> = match sizes.filter(|_| !settings.contains_key(SEATS)) {
        Some(OptionKind::Number { min, max, .. }) => (min..=max).flat_map(seated).collect(),
        _ => Vec::new(),
    };
    if tables.is_empty() {
        (game.check)(&settings)?;
        return Ok(vec![settings]);
    }
    Ok(tables)
}

fn rule_set(game: &GameSpec, name: &str) -> anyhow::Result<RuleSet> {
    let house = game.house.with_context(|| format!("{} has no rule sets", game.name))?;
    let built_in: Vec<_> = house.built_in.iter().copied().flat_map(house.read).collect();
    if let Some(set) = built_in.iter().find(|set| set.name == name) {
        return Ok(set.clone());
    }
    let unreadable = || {
        let names: Vec<_> = built_in.iter().map(|set| set.name.as_str()).collect();
        format!("{name:?} is no built-in rule set ({}) and no readable file", names.join(", "))
    };
    let text = text_file::read(Path::new(name), RuleSet::MAX_BYTES).with_context(unreadable)?;
    let text = text.with_context(|| format!("{name} is over {} bytes", RuleSet::MAX_BYTES))?;
    (house.read)(&text).with_context(|| format!("{name} is no rule set"))
}
