//! What must hold for any command, typed, chosen from the menu or pressed, and valid ones to start
//! from. The tests and the fuzzer in `fuzz/` share it; the binary does not have it.

use std::sync::LazyLock;

use bettler_engine::{RuleSet, Seat, Time};

use crate::club::{Correcting, SeasonWish, SetUp, Showing, Start, night_fields, substitution};
use crate::command;
use crate::command::{Arguments, Button, COMMANDS, Command, PASSWORD, ParsedRequest, Target, Verb};
use crate::daily::{Day, read_post_time};
use crate::games::{AnyMatch, Intent, MoveRefusal};
use crate::ids::{GameKind, Occupant, PromptId, TableId};
use crate::player::{QuietHours, Zone};
use crate::port::{Language, Request, Text};
use crate::prose::Locale;
use crate::screen;
use crate::settings::{HostSettings, MAX_SPOKEN_CHARS, MAX_TYPED_CHARS};
use crate::table::{Attempt, Options, PremoveRequest, TableOption, read_span, write_span};

const NOW: Time = Time(1_800_000_000_000);

/// The matches of the tutorials, as they stand at each question.
static POSITIONS: LazyLock<Vec<AnyMatch>> = LazyLock::new(|| {
    let questions = GameKind::all().flat_map(|game| game.lesson().expect("a lesson is broken"));
    questions.map(|question| question.game).collect()
});

const SPOKEN: &[&str] = &[
    "> <@bot> Your turn\n\n!bettler play qq",
    "/cards table kick player: 2",
    "I’m back!",
    "new 3 players, 5 rounds clock 5 min name:Late Night password public=no",
    "settings language=de, notices off",
    "highscores karuta overall computers",
    "w Ann good game",
    "！ ｎｅｗ name=‘Ann’s crack night’、auto–skip no pick＝doubler。",
    "kick ＃ bcdfgh !",
    "leave the table, please",
    "club night sheepshead every Friday 7:30pm, 4 rounds of 10 hands length=30 min name “Ours”",
    "club league bettler start=8. Januar 2027 um 19.30 Uhr clock 2 h duplicate",
    "club night\ngame=president\nstart=1/13 7pm",
    "club season Spring from 1 March to 31.5.2027 best 5 scoring=points",
    "club correct Ann - 2 misdeal",
    "club substitute <@1> for Ann Lee",
    "club standings BCDFGH page 2 export",
    "house import name = “ours”",
    "house import\nname = \"ours\"",
    "sheepshead house\ndo=export\nset=spitz",
    "house off must-win rule 2",
    "sheepshead house\ndo=on\nset=ours\nrule=no trick",
    "club night sheepshead in 1 hour and 30 minutes seating standing seats=4",
    "club league\ngame=bettler\nstart=tomorrow noon\nlength=7\nrounds=3\nchanges=clock 1 day",
    "club season\nseason=Spring\nfrom=2027-03-01\nto=May 31st\nbest=5",
    "club correct\nperson=Ann\npoints=+ 2",
    "club zone America/Chicago",
    "challenge Ann , <@2> to a game of Sheepshead slow clock 1h30",
    "match challenge\npeople=Ann\ngame=president\npace=fast\nchanges=jokers",
    "seek sheepshead slow everywhere",
    "timezone new york",
    "match timezone\nzone=UTC+5:30 · 13:30",
    "quiet from 10:30 p.m. to 0700",
    "quiet midnight bis 7 Uhr",
    "away 1 week and 2,5 Tage",
    "daily results bettler 2027-01-31 share",
    "daily here at 7:30 am Berlin",
    "daily here\nhour=8\nzone=-5",
    "premove pass",
    "premove lead queen of clubs",
    "premove follow qc or ah",
    "premove two 8s",
    "BCDFG play qq #hjk23",
];

pub fn seeds() -> Vec<Vec<u8>> {
    let table = TableId(0x2a);
    let prompt = PromptId { match_number: 1, seat: Seat(2), number: 3 };
    let mut seeds: Vec<String> = SPOKEN.iter().copied().map(String::from).collect();
    for spec in COMMANDS {
        seeds.extend([spec.name.to_owned(), Button::new(spec.verb, table).id()]);
        seeds.extend(spec.aliases.iter().map(|alias| format!("{alias} 2")));
    }
    let buttons = [
        Button::for_move(table, prompt, "bury AC KC"),
        Button::for_move(table, prompt, "?pick|AC KC"),
        Button::for_move(table, prompt, "!pick;bury AC KC"),
        Button::new(Verb::Premove, table).with("1.1.0.trump:play QC"),
        Button::of_room(Verb::ClubStandings, "BCDFG page 2"),
        Button::for_occupant(Verb::Kick, table, Occupant::Computer(1)),
        Button::new(Verb::Aside, table),
        Button::new(Verb::Options, table).with("seats=3"),
        Button::of_game(Verb::Create, GameKind::default()),
        Button::of_room(Verb::Replay, "2a/1 export"),
    ];
    seeds.extend(buttons.iter().map(Button::id));
    for game in GameKind::all() {
        let name = game.name();
        seeds.extend(game.moves().iter().map(|known| format!("{name} {}\ncards=qh", known.name)));
        for option in TableOption::all(game) {
            let (key, steps) = (option.key(), option.steps(game, &HostSettings::default()));
            seeds.extend(steps.iter().map(|value| format!("{name} options {key}={value}")));
            seeds.push(format!("{name} create\n{key}={}", steps[0]));
        }
    }
    seeds.into_iter().map(Vec::from).collect()
}

/// Takes `input` as a typed line, as a button's id, and as a menu entry with an argument a line.
pub fn check(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    check_typed(text);
    check_pressed(text);
    for (code, rest, _) in command::split_off_code(text) {
        assert!(code.len() == command::CODE_LENGTH && rest.len() < text.len(), "{code} {rest}");
    }
    let mut lines = text.lines();
    let path = lines.next().unwrap_or_default().split(' ').map(String::from).collect();
    let arguments = lines.filter_map(|line| line.split_once('=')).take(25);
    let arguments: Vec<_> =
        arguments.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    let focused = arguments.last().map(|(key, _)| key.clone()).unwrap_or_default();
    let request = Request::Command { path, arguments };
    if let Some(unfinished) = command::unfinished(&request, &focused) {
        assert!(unfinished.typed.chars().count() <= usize::from(MAX_TYPED_CHARS));
    }
    if let Some(parsed) = read(&request) {
        check_arguments(&parsed);
    }
}

/// The inverse of `Command::new`, for the arguments that are text.
pub(crate) fn arguments(command: &Command) -> Arguments {
    use Command as C;
    let (word, text, changes) = match command.clone() {
        C::Create { changes } | C::Options { changes } | C::Settings { changes } => {
            (None, None, changes)
        }
        C::Move(attempt) => (Some(attempt.text().to_owned()), None, Vec::new()),
        C::House { action: word, text }
        | C::Whisper { to: word, text }
        | C::Reply { to: word, text } => (Some(word), Some(text), Vec::new()),
        C::Say { text } | C::Shout { text } | C::Report { text } => (None, Some(text), Vec::new()),
        C::Join { code: word }
        | C::Watch { code: word }
        | C::Link { code: word }
        | C::Hints(Target::Typed(word))
        | C::Kick(Target::Typed(word))
        | C::Admit(Target::Typed(word))
        | C::Help { topic: word }
        | C::Tutorial { answer: word }
        | C::Name { name: word }
        | C::Defaults { options: word }
        | C::List { page: word }
        | C::Players { page: word }
        | C::History { page: word }
        | C::Block { person: word }
        | C::Unblock { person: word }
        | C::Stats { person: word }
        | C::Ban { person: word }
        | C::Unban { person: word }
        | C::Replay { which: word }
        | C::Review { which: word }
        | C::Retry { which: word }
        | C::Verify { which: word }
        | C::Premove { choice: word }
        | C::Polls { choice: word }
        | C::Highscores { choice: word }
        | C::Games { choice: word }
        | C::AllChat { choice: word }
        | C::Language { choice: word }
        | C::DefaultHand { choice: word }
        | C::Outsiders { choice: word }
        | C::Reports { choice: word } => (Some(word), None, Vec::new()),
        _ => (None, None, Vec::new()),
    };
    Arguments { word: word.unwrap_or_default(), text: text.unwrap_or_default(), changes }
}

fn read(request: &Request) -> Option<ParsedRequest> {
    let worded = |refusal: &_| assert_worded(|it| screen::command_refusal(refusal, None, it));
    let parsed = command::parse(request).inspect_err(worded).ok()?;
    let Arguments { word, text, .. } = arguments(&parsed.command);
    let fits = |text: &str, most: u16| text.chars().count() <= 2 * usize::from(most);
    assert!(fits(&word, MAX_TYPED_CHARS), "{parsed:?}");
    assert!(parsed.command.verb() == Verb::House || fits(&text, MAX_SPOKEN_CHARS), "{parsed:?}");
    Some(parsed)
}

/// Reads the arguments that a command leaves to its handler.
fn check_arguments(parsed: &ParsedRequest) {
    use Command as C;
    match &parsed.command {
        C::Create { changes } | C::Options { changes } | C::Challenge { changes, .. }
            if !changes.is_empty() =>
        {
            check_options(parsed.game.unwrap_or_default(), changes);
        }
        C::Timezone { zone: typed }
        | C::ClubZone { zone: typed }
        | C::Quiet { hours: typed }
        | C::Away { days: typed }
        | C::DailyHere { when: typed }
        | C::DailyResults { choice: typed } => check_times(typed),
        C::Premove { choice } => check_premove(choice),
        C::Move(Attempt::Pressed { notation, .. }) => check_draft(notation),
        _ => locales().into_iter().for_each(|locale| check_club(parsed, locale)),
    }
}

/// A zone, a time, a length or a date can be typed in again as it is shown.
fn check_times(typed: &str) {
    if let Some(zone) = Zone::read(typed) {
        let again = Zone::read(zone.name()).map(|again| again.time_of_day(NOW));
        assert_eq!(again, Some(zone.time_of_day(NOW)), "{zone:?}");
    }
    if let Ok(hours) = QuietHours::read(typed) {
        assert_eq!(QuietHours::read(&hours.to_string()), Ok(hours));
    }
    if let Some((Some(time), _)) = read_post_time(typed) {
        assert_eq!(read_post_time(&time.to_string()), Some((Some(time), None)));
    }
    if let Some(seconds) = read_span(typed) {
        assert_eq!(read_span(&write_span(seconds)), Some(seconds));
    }
    for day in typed.split_whitespace().filter_map(Day::read) {
        assert_eq!(Day::read(&day.to_string()), Some(day));
    }
}

fn seats() -> impl Iterator<Item = (&'static AnyMatch, Seat)> {
    POSITIONS.iter().flat_map(|game| Seat::all(game.seats()).map(move |seat| (game, seat)))
}

/// A premove's button can be made again. A typed one can be told, or is refused in words.
fn check_premove(typed: &str) {
    if let Some(request) = PremoveRequest::pressed(typed) {
        assert_eq!(PremoveRequest::pressed(&request.to_string()), Some(request));
    }
    for (game, seat) in seats() {
        match game.read_premoves(seat, typed).map_err(MoveRefusal::Misread) {
            Ok(premoves) => {
                let outlook = game.outlook(seat);
                for premove in premoves.iter().filter(|it| outlook.allows(it)) {
                    let told = locales().map(|it| game.tell_premove(seat, premove, it).to_string());
                    assert!(!told.iter().any(String::is_empty), "{premove:?}");
                }
            }
            Err(refusal) => assert_worded(|it| screen::move_refusal(&refusal, None, it)),
        }
    }
}

/// A draft that a game accepts can be put on a button again.
fn check_draft(notation: &str) {
    if let Some(Intent::Draft(draft)) = Intent::read(notation)
        && seats().any(|(game, seat)| game.check_draft(seat, &draft).is_ok())
    {
        let again = Intent::read(&Intent::Draft(draft.clone()).to_string());
        assert!(matches!(again, Some(Intent::Draft(again)) if again == draft), "{draft:?}");
    }
}

/// What is said to a club is read, or refused in words.
fn check_club(parsed: &ParsedRequest, locale: Locale) {
    use Command as C;
    let zone = Zone::default();
    let read = match &parsed.command {
        C::ClubNight(given) | C::ClubLeague(given) => {
            let is_league = parsed.command.verb() == Verb::ClubLeague;
            SetUp::read(&night_fields(given), is_league).and_then(|wish| {
                Start::read(&wish.start, Some(&zone), NOW)?;
                let game = wish.game.or(parsed.game).unwrap_or_default();
                let Some(options) = check_options(game, &wish.changes) else { return Ok(()) };
                wish.format(game, options).map(|it| assert_eq!(it.is_league(), is_league))
            })
        }
        C::ClubSeason(given) => {
            SeasonWish::read(given).season(&zone, NOW).map(|it| assert!(it.begins < it.ends))
        }
        C::ClubCorrect(given) => Correcting::read(given).map(drop),
        C::ClubSubstitute(given) => return assert!(!substitution(given).is_empty()),
        C::ClubStandings(given) => {
            let page = Showing::read(given).page;
            return assert!(
                page < 1000 || page.to_string() == given.get("page").trim_start_matches(['+', '0'])
            );
        }
        _ => return,
    };
    read.unwrap_or_else(|refusal| assert_short(&refusal.worded(locale)));
}

fn locales() -> [Locale<'static>; Language::ALL.len()] {
    Language::ALL.map(|language| Locale::neutral().speaking(language))
}

fn assert_worded(refusal: impl Fn(Locale<'static>) -> Text) {
    locales().map(refusal).iter().for_each(assert_short);
}

fn assert_short(refusal: &Text) {
    assert!((8..=1000).contains(&refusal.to_string().chars().count()), "{refusal}");
}

fn check_typed(text: &str) {
    let typed = |text: String| read(&Request::Text(text));
    let parsed = typed(text.to_owned());
    if text.len() <= 100 && !text.contains('\n') {
        let meaning = |ParsedRequest { command, game, .. }: &ParsedRequest| {
            let Arguments { word, text, changes } = arguments(command);
            let words = format!("{word} | {text} | {changes:?}").to_lowercase();
            let words: Vec<_> = words.split_whitespace().map(String::from).collect();
            let confirmed = matches!(
                command,
                Command::Close { confirmed: true, .. } | Command::Forget { confirmed: true }
            );
            (command.verb(), *game, confirmed, words)
        };
        let expected = parsed.as_ref().map(meaning);
        for same in [
            text.to_ascii_uppercase(),
            format!("\u{200e} {} ", text.replace(' ', " \u{a0}")),
            format!("> leave\n\n{text}"),
        ] {
            assert_eq!(typed(same.clone()).as_ref().map(meaning), expected, "{same:?}");
        }
    }
    let Some(parsed) = parsed else { return };
    assert!(parsed.table.is_none());
    assert!(!matches!(parsed.command, Command::Move(Attempt::Pressed { .. })));
    if let Command::Create { changes } | Command::Options { changes } = &parsed.command {
        for (_, value) in changes.iter().filter(|(key, _)| key == PASSWORD) {
            assert!(value.len() <= "false".len(), "a password was taken in the open");
        }
    }
    check_arguments(&parsed);
}

/// Options are refused in words, or make a game whose values can be typed in again.
fn check_options(game: GameKind, changes: &[(String, String)]) -> Option<Options> {
    let settings = &HostSettings::default();
    let no_set: Option<&RuleSet> = None;
    let with =
        |changes: &[(String, String)]| Options::new(settings).with(game, changes, no_set, settings);
    let worded =
        |refusal: &_| assert_worded(|it| screen::table_refusal(refusal, settings, it).text());
    let options = with(changes).inspect_err(worded).ok()?;
    assert!(options.seats(game) >= 2);
    let values = options.values(game, false);
    let line: String =
        values.iter().map(|(option, it)| format!(" {}={it}", option.key())).collect();
    let again = command::pairs(&line).ok().expect("the values are not understood");
    assert!(with(&again).is_ok_and(|again| again.values(game, false) == values), "{line}");
    Some(options)
}

pub(crate) fn pressed(id: String) -> Option<ParsedRequest> {
    command::parse(&Request::Press(id)).ok()
}

/// A table's button can be made again from what was read.
fn check_pressed(id: &str) {
    let Some(parsed) = pressed(id.to_owned()) else { return };
    check_arguments(&parsed);
    let is_pressed_move = matches!(parsed.command, Command::Move(Attempt::Pressed { .. }));
    let Some(table) = parsed.table else { return assert!(!is_pressed_move) };
    let verb = parsed.command.verb();
    assert_eq!(is_pressed_move, verb == Verb::Move);
    let button = match &parsed.command {
        Command::Move(Attempt::Pressed { prompt, notation }) => {
            Button::for_move(table, *prompt, notation)
        }
        Command::Hints(Target::Pressed(who))
        | Command::Kick(Target::Pressed(who))
        | Command::Admit(Target::Pressed(who)) => Button::for_occupant(verb, table, *who),
        _ => Button::new(verb, table).with(id.splitn(3, ':').last().unwrap_or_default()),
    };
    assert_eq!(pressed(button.id()), Some(parsed));
}
