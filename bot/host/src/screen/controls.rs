//! The private menu behind Options and More, and the forms for passwords.

use bettler_engine::Time;

use super::Screen;
use crate::command::{Button, Verb};
use crate::port::{Action, Content, Emphasis, Form, Text};
use crate::prose::{Words, say};
use crate::settings::{HostSettings, MAX_PASSWORD_CHARS};
use crate::table::{Asker, Knob, Stage, TableId, Who};

/// What `asker` may do at this table, and nothing that they may not.
pub(crate) fn controls(
    screen: &Screen,
    asker: &Asker,
    settings: &HostSettings,
    now: Time,
) -> Content {
    let (table, words) = (screen.table, screen.words);
    let sets_up = table.set_up_by(asker.player).is_ok();
    let runs = table.is_run_by(asker);
    let open = matches!(table.stage, Stage::Open);
    let paused = table.ongoing().is_some_and(|play| play.paused_at.is_some());
    let seated = table.is_live() && table.players().any(|person| person.id == asker.player);

    let values = screen.values();
    let knobs = values.iter().filter(|_| sets_up);
    let knobs: Vec<_> =
        knobs.map(|(knob, value)| turn_knob(screen, *knob, value, settings)).collect();
    let everyone = table.lineup().into_iter().chain(table.watchers().into_iter().map(Who::Person));
    let kickable = everyone.filter(|&who| {
        let gone = who
            .player()
            .and_then(|it| table.person(it))
            .is_some_and(|it| !it.presence.may_return());
        table.is_live()
            && !gone
            && who != Who::Person(asker.player)
            && table.removable_by(who, asker).is_ok()
    });
    let kicks = kickable.map(|who| {
        let seat = table.seats().find(|(_, chair)| chair.who() == who);
        let name = seat
            .map(|(seat, _)| screen.company.name(seat))
            .or(who.player().map(|it| screen.name(it)));
        let label = say!(words, "button-kick", name = name.unwrap_or_default());
        Button::for_kick(table.id, who).labelled(label, Emphasis::Danger)
    });
    let asking = table.asking_for_seats().into_iter().filter(|_| table.host == asker.player);
    let admits: Vec<_> = asking.flat_map(|player| screen.admit_buttons(player)).collect();
    let growth = if admits.is_empty() { Text::default() } else { screen.with_one_more_seat() };
    let kicks = admits.into_iter().chain(kicks);
    let stops = table.ongoing().is_some_and(|play| {
        seated && (table.cut_off_since().is_some() || !(play.stopping || table.game.is_timed()))
    });
    let offered = [
        (sets_up, Verb::Password, "button-password", Emphasis::Quiet),
        (table.pausable_by(asker), Verb::Pause, "button-pause", Emphasis::Quiet),
        (paused && table.resumable_by(asker, now), Verb::Resume, "button-resume", Emphasis::Go),
        (seated && !open, Verb::Leave, "button-leave", Emphasis::Danger),
        (table.detachable_by(asker).is_ok(), Verb::Detach, "button-detach", Emphasis::Danger),
        (runs, Verb::Close, "button-close", Emphasis::Danger),
    ];
    let offered = offered.into_iter().filter(|(allowed, ..)| *allowed);
    let rules = Button::of_game(Verb::Rules, table.game)
        .labelled(say!(words, "button-rules"), Emphasis::Quiet);
    let others = offered.map(|(_, verb, label, emphasis)| screen.button(verb, label, emphasis));

    let explained = values.iter().map(|(knob, value)| {
        let help = words.of_game(&format!("option-{}-help", knob.key()));
        say!(
            words,
            "controls-option",
            option = screen.option(*knob, value),
            key = Text::plain(knob.key()),
            help = help
        )
    });
    let how = say!(words, "controls-how", host = sets_up, open = open);
    let leaving = table
        .ongoing()
        .filter(|play| seated && !play.solo)
        .map(|_| say!(words, "controls-leaving"));
    let notes = Text::lines([screen.goings_on(), growth].into_iter().chain(leaving));
    let text = [screen.headline(say!(words, "button-options")), Text::lines(explained), how, notes];
    let others: Vec<_> = [rules]
        .into_iter()
        .chain(screen.race_moves(asker.player))
        .chain(stops.then(|| screen.stop_button()))
        .chain(others)
        .collect();
    let rows = |actions: &[Action]| actions.len().div_ceil(5);
    // Whoever does not fit can still be removed by the command.
    let kicks = kicks.take(5 * 5usize.saturating_sub(rows(&knobs) + rows(&others)));
    let content = Content::from(Text::paragraphs(text)).with_actions(knobs);
    content.with_actions(kicks.collect()).with_actions(others)
}

/// Shows an option's value, and sets the next one. The id names that value, so a double tap does no harm.
fn turn_knob(screen: &Screen, knob: Knob, current: &str, settings: &HostSettings) -> Action {
    let table = screen.table;
    let mut steps = knob.steps(table.game, settings);
    let after = steps.iter().position(|step| step == current).map_or(0, |at| at + 1);
    steps.rotate_left(after);
    let playable = |step: &&String| {
        let rule_set = table.game.built_in().find(|set| knob == Knob::Rules && set.name == **step);
        let change = [(knob.key().to_owned(), step.to_string())];
        let changed = table.options.with(table.game, &change, rule_set.as_ref(), settings);
        changed.is_ok_and(|options| options.seats(table.game) >= table.people().count())
    };
    // With no other value to be had, the press gets the reason.
    let next = steps.iter().filter(|step| *step != current).find(playable).or(steps.first());
    let change = format_args!("{}={}", knob.key(), next.map_or(current, String::as_str));
    let button = Button::new(Verb::Options, table.id).with(change);
    button.labelled(screen.option(knob, current), Emphasis::Main)
}

/// Asks the host for a new password; an empty answer removes it.
pub(crate) fn password_form(table: TableId, words: Words) -> Form {
    form(Button::new(Verb::Password, table), false, words)
}

/// Asks someone who wants to join or to watch.
pub(crate) fn unlock_form(verb: Verb, table: TableId, words: Words) -> Form {
    form(Button::new(verb, table), true, words)
}

fn form(button: Button, joining: bool, words: Words) -> Form {
    let open = button.labelled(say!(words, "button-password"), Emphasis::Main);
    Form {
        id: button.id(),
        title: say!(words, "form-title").to_string(),
        label: say!(words, "form-label", joining = joining).to_string(),
        question: say!(words, "form-question", joining = joining),
        required: joining,
        max_chars: MAX_PASSWORD_CHARS,
        several_lines: false,
        otherwise: Content::from(say!(words, "form-otherwise", joining = joining))
            .with_actions(vec![open]),
    }
}
