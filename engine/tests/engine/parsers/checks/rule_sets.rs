//! Rule-set files and the language of their rules. An input with no `=` is one rule.

use bettler_engine::record::{self, Record};
use bettler_engine::sheepshead::{DECK, Rules, Sheepshead};
use bettler_engine::{Card, Game, HouseRules, RuleSet, Settings};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::assert_short;
use super::playing::play;

pub(crate) const FILES: HouseRules = Sheepshead::HOUSE_RULES.unwrap();

/// A set as a phone and a chat program leave it.
const PASTED: &str = "```toml\nName = “ours”\nabout = “Ann’s \\“own\\” set”\n＃ Fridays\n\
                      [Options]\nSeats\u{a0}= 5.\nCrack = True\n```";

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let drawn = (0..30).flat_map(|_| [any_rule(rng), any_set(rng)]);
    let written = FILES.built_in.iter().copied().chain([PASTED]).map(String::from);
    written.chain(drawn).map(Vec::from).collect()
}

pub(crate) fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let text = if text.contains('=') { text.into() } else { with_rule(&text) };
    let set = match (FILES.read)(&text) {
        Ok(set) => set,
        Err(error) => {
            assert!((1..=text.split('\n').count()).contains(&error.line), "{error}");
            return assert_short(&error);
        }
    };
    assert_eq!((FILES.read)(&(FILES.write)(&set)).as_ref(), Ok(&set));
    if text.len() < 1000 && !text.contains('\r') {
        let saved_on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!((FILES.read)(&saved_on_windows).as_ref(), Ok(&set));
    }
    check_switches(&text, &set);
    let written = serde_json::to_string(&play_a_hand(set.settings, text.len() as u64)).unwrap();
    let outcome = record::replay(&written.parse().unwrap()).unwrap().outcome.unwrap();
    assert_eq!(outcome.scores.iter().sum::<i32>(), 0);
}

/// A switch that is accepted changes that part alone, and can be undone.
fn check_switches(text: &str, set: &RuleSet) {
    let parts = |set: &RuleSet| Rules::read(&set.settings).unwrap().parts().collect::<Vec<_>>();
    for (part, on) in parts(set) {
        let name = part.to_string();
        match (FILES.switch)(text, &name, !on) {
            Ok(switched) => {
                let flipped = parts(set).into_iter().map(|(it, on)| (it, on != (it == part)));
                assert!(flipped.eq(parts(&(FILES.read)(&switched).unwrap())), "{switched}");
                if switched.len() < RuleSet::MAX_BYTES / 2 {
                    let back = (FILES.switch)(&switched, &name, on).unwrap();
                    assert_eq!((FILES.read)(&back).as_ref(), Ok(set));
                }
            }
            Err(error) => assert_short(&error),
        }
    }
}

pub(crate) fn with_rule(rule: &str) -> String {
    format!("name = \"x\"\nrules = [{}]", json!(rule))
}

pub(crate) fn play_a_hand(mut settings: Settings, seed: u64) -> Record {
    settings.insert("hands".into(), 1.into());
    play::<Sheepshead>(&settings, seed, |_, _| {})
}

/// One of the alternatives between the bars.
fn one_of(alternatives: &'static str, rng: &mut ChaCha8Rng) -> &'static str {
    alternatives.split('|').collect::<Vec<_>>().choose(rng).unwrap()
}

pub(crate) fn any_cards(rng: &mut ChaCha8Rng) -> &'static str {
    let all = "trump|fail|clubs|hearts|spades|aces|a queen|a fail ace|a trump ten|QC|7♦|\
               the king of clubs|the called suit|hearts or nines";
    one_of(all, rng)
}

fn any_player(rng: &mut ChaCha8Rng) -> &'static str {
    one_of("the picker|the partner|a known partner|a teammate|an opponent", rng)
}

pub(crate) fn any_condition(depth: usize, rng: &mut ChaCha8Rng) -> String {
    let mut inner = || any_condition(depth.saturating_sub(1), rng);
    let joined = (depth > 0).then(|| [inner(), inner()]);
    let (not, number) = (one_of("|not ", rng), rng.random_range(1..=4));
    match (rng.random_range(0..12), joined) {
        (0, Some([one, _])) => format!("not {one}"),
        (1, Some([one, other])) => format!("{one} and {other}"),
        (2, Some([one, other])) => format!("({one} or {other})"),
        (0..=3, _) => one_of("you lead|you follow|you play last", rng).to_owned(),
        (4, _) => format!("you are {not}{}", one_of("the picker|the partner|a defender", rng)),
        (5, _) => format!("the trick is {not}{}{number}", one_of("|before |after ", rng)),
        (6, _) => format!("the lead is {not}{}", any_cards(rng)),
        (7, _) => format!("{} leads {}", any_player(rng), any_cards(rng)),
        (8 | 9, _) => {
            let (who, amount) = (any_player(rng), one_of("|no |only |at least 2 ", rng));
            format!("{who} has played {amount}{}{}", any_cards(rng), one_of("| in this trick", rng))
        }
        _ => {
            let place = one_of("you hold|the trick has|earlier tricks have", rng);
            format!("{place} {}{}", one_of("|no |only |at least 2 ", rng), any_cards(rng))
        }
    }
}

fn any_rule(rng: &mut ChaCha8Rng) -> String {
    let cards = if rng.random_ratio(1, 6) { "a higher card" } else { any_cards(rng) };
    format!("when {} then {}play {cards}", any_condition(1, rng), one_of("|do not |never ", rng))
}

/// Well-formed, though its parts may not go together.
pub(crate) fn any_set(rng: &mut ChaCha8Rng) -> String {
    let mut deck: Vec<String> = DECK.iter().map(|card: Card| card.to_string()).collect();
    deck.shuffle(rng);
    let mut lines = vec!["name = \"drawn\"".to_owned(), "about = 'By chance'".to_owned()];
    if rng.random() {
        lines.push(format!("trump = \"{}\"", deck[..rng.random_range(8..=20)].join(" ")));
    }
    deck.shuffle(rng);
    let (partner, seats) = match rng.random_range(0..6) {
        0 => (Some(deck[0].clone()), "4|5|6|7"),
        1 => (Some(deck[..2].join(" ")), "4|8"),
        2 => (Some("first trick".to_owned()), "4|5|6|7"),
        _ => (None, "3|4|5|5|5|5|6|7|8"),
    };
    lines.extend(partner.map(|partner| format!("partner = \"{partner}\"")));
    let rules: Vec<_> = (0..rng.random_range(0..4)).map(|_| any_rule(rng)).collect();
    if rng.random() {
        lines.push(format!("jack-blitz = '{}'", one_of("black|red|both", rng)));
    }
    if !rules.is_empty() && rng.random_ratio(1, 4) {
        lines.push(format!("off = [{}]", rng.random_range(1..=rules.len())));
    }
    lines.push(format!("rules = {}\n[options]\nseats = {}", json!(rules), one_of(seats, rng)));
    lines.push(format!("no-pick = \"{}\"", one_of("leaster|moster|doubler|forced", rng)));
    let flags = "call-up crack around-the-corner blitz red-blitz misdeal dealer-sits-out";
    lines.extend(flags.split(' ').map(|flag| format!("{flag} = {}", rng.random::<bool>())));
    for heading in [
        "[win]\nstake = 2|[win]\npoints = 20",
        "[schneider]\nstake = 4|[schneider]\npicker = 9\ndefenders = 0",
        "[no-trick]\nstake = 20|[no-trick]\npoints = 1",
        "[leaster]\ntricks = 0|[leaster]\ntricks = 3\nstake = 2",
        "[moster]\nstake = 3",
        "[mauer]\ntrump = 2|[mauer]\nqueens = 1\nstake = 20",
    ] {
        lines.extend(rng.random::<bool>().then(|| one_of(heading, rng).to_owned()));
    }
    lines.push("[points]".to_owned());
    let keys = ["A", "10", "K", "Q", "J", "9", "8", "7", &deck[2]];
    let worths = *["0", "30", "0|1|5|30"].choose(rng).unwrap();
    let given = &keys[..rng.random_range(0..=keys.len())];
    lines.extend(given.iter().map(|key| format!("{key} = {}", one_of(worths, rng))));
    lines.join("\n")
}
