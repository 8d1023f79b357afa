//! The private menu behind Options and More, and the forms for passwords.

use bettler_engine::Time;

use super::Screen;
use crate::command::{Button, Verb};
use crate::ids::{Occupant, TableId};
use crate::port::{Action, Content, Emphasis, Form, Text};
use crate::prose::{Locale, say};
use crate::settings::{HostSettings, MAX_PASSWORD_CHARS};
use crate::table::{Actor, TableOption, read_span};

/// What `actor` may do at this table, and nothing that they may not.
pub fn controls(screen: &Screen, actor: &Actor, settings: &HostSettings, now: Time) -> Content {
    let (table, locale) = (screen.table, screen.locale);
    let sets_up = table.check_host_in_lobby(actor.player).is_ok();
    let runs = table.is_run_by(actor) && !table.is_awaited();
    let open = table.is_open();
    let paused = table.ongoing().is_some_and(|play| play.paused_at.is_some());
    let seated = table.is_live() && table.players().any(|person| person.id == actor.player);

    let values = screen.values();
    let settable = values.iter().filter(|_| sets_up);
    let table_options: Vec<_> =
        settable.map(|(option, value)| option_button(screen, *option, value, settings)).collect();
    let everyone =
        table.lineup().into_iter().chain(table.watchers().into_iter().map(Occupant::Person));
    let kickable = everyone.filter(|&who| {
        let person = who.player().and_then(|it| table.person(it));
        let stays = person.is_none_or(|it| it.presence.may_return());
        let is_other = who != Occupant::Person(actor.player);
        table.is_live() && stays && is_other && table.removable_by(who, actor).is_ok()
    });
    let kicks = kickable.map(|who| {
        let seat = table.seats().find(|(_, chair)| chair.who() == who);
        let name = seat.map(|(seat, _)| screen.names.name(seat));
        let name = name.or(who.player().map(|it| screen.name(it))).unwrap_or_default();
        let label = say!(locale, "button-kick", name);
        Button::for_occupant(Verb::Kick, table.id, who).labelled(label, Emphasis::Danger)
    });
    let asking = table.asking_for_seats().into_iter().filter(|_| table.host == actor.player);
    let admits: Vec<_> = asking.flat_map(|player| screen.admit_buttons(player)).collect();
    let growth = if admits.is_empty() { Text::default() } else { screen.with_one_more_seat() };
    let waiting = table.waiting.iter().filter(|_| sets_up).map(|person| person.id);
    let seating = waiting.clone().take(1).flat_map(|player| screen.seating_buttons(player));
    let turn_away = waiting.flat_map(|player| screen.admit_buttons(player).into_iter().skip(1));
    let kicks = admits.into_iter().chain(seating).chain(turn_away).chain(kicks);
    let can_stop = table.ongoing().is_some_and(|it| !it.stopping)
        && table.game.mode().can_stop_early
        && !table.is_arranged();
    let stops = seated && (can_stop || table.cut_off_since().is_some());
    let offered = [
        (sets_up, Verb::Password, "button-password", Emphasis::Quiet),
        (table.pausable_by(actor), Verb::Pause, "button-pause", Emphasis::Quiet),
        (paused && table.resumable_by(actor, now), Verb::Resume, "button-resume", Emphasis::Go),
        (seated && !open, Verb::Leave, "button-leave", Emphasis::Danger),
        (table.detachable_by(actor).is_ok(), Verb::Detach, "button-detach", Emphasis::Danger),
        (runs, Verb::Close, "button-close", Emphasis::Danger),
    ];
    let offered = offered.into_iter().filter(|(allowed, ..)| *allowed);
    let mut others = vec![screen.game_button(Verb::Rules, "button-rules")];
    others.extend(screen.race_moves(actor.player));
    others.extend(screen.premove_button_in_menu(actor.player));
    others.extend(screen.privacy_button());
    others.extend(stops.then(|| screen.stop_button()));
    others.extend(offered.map(|(_, verb, label, emphasis)| screen.button(verb, label, emphasis)));

    let explained = values.iter().map(|(option, value)| {
        let help = locale.of_game(&format!("option-{}-help", option.key()));
        let key = Text::plain(option.key());
        say!(locale, "controls-option", option = screen.option(*option, value), key, help)
    });
    let how = say!(locale, "controls-how", host = sets_up, open);
    let has_company = seated && table.ongoing().is_some_and(|play| !play.solo);
    let leaving = has_company.then(|| say!(locale, "controls-leaving"));
    let notes = Text::lines([screen.side_notes(), growth, leaving.unwrap_or_default()]);
    let text =
        [screen.headline(say!(locale, "button-options")), Text::lines(explained), how, notes];
    let rows = |actions: &[Action]| actions.len().div_ceil(5);
    // Whoever does not fit can still be removed by the command.
    let room = (5 * 5usize.saturating_sub(rows(&others))).saturating_sub(table_options.len());
    let mut groups = [table_options, kicks.take(room).collect(), others];
    if groups.iter().map(|group| rows(group)).sum::<usize>() > 5 {
        let kicks = std::mem::take(&mut groups[1]);
        groups[0].extend(kicks);
    }
    groups.into_iter().fold(Text::paragraphs(text).into(), Content::with_actions)
}

/// Shows an option's `value`, and sets the next. The id names that one, so a double tap does no harm.
fn option_button(
    screen: &Screen,
    option: TableOption,
    value: &str,
    settings: &HostSettings,
) -> Action {
    let table = screen.table;
    let mut steps = option.steps(table.game, settings);
    let after = match option {
        // A clock that was typed may lie between two steps.
        TableOption::Clock => steps.partition_point(|step| read_span(step) <= read_span(value)),
        _ => steps.iter().position(|step| step == value).map_or(0, |at| at + 1),
    };
    steps.rotate_left(after);
    let playable = |step: &&String| {
        let rule_set =
            table.game.built_in().find(|set| option == TableOption::Rules && set.name == **step);
        let change = [(option.key().to_owned(), step.to_string())];
        let changed = table.options.with(table.game, &change, rule_set.as_ref(), settings);
        let changed = changed.ok().filter(|options| table.can_have(options));
        changed.is_some_and(|options| options.most_seats(table.game) >= table.people().count())
    };
    // With no other value to be had, the press gets the reason.
    let next = steps.iter().filter(|step| *step != value).find(playable).or(steps.first());
    let change = format_args!("{}={}", option.key(), next.map_or(value, String::as_str));
    let button = Button::new(Verb::Options, table.id).with(change);
    button.labelled(screen.option(option, value), Emphasis::Main)
}

/// Asks the host for a new password; an empty answer removes it.
pub fn password_form(table: TableId, locale: Locale) -> Form {
    form(Button::new(Verb::Password, table), false, locale)
}

/// Asks someone who wants to join or to watch.
pub fn unlock_form(verb: Verb, table: TableId, locale: Locale) -> Form {
    form(Button::new(verb, table), true, locale)
}

fn form(button: Button, joining: bool, locale: Locale) -> Form {
    let open = button.labelled(say!(locale, "button-password"), Emphasis::Main);
    Form {
        id: button.id(),
        title: say!(locale, "form-title").to_string(),
        label: say!(locale, "form-label", joining).to_string(),
        question: say!(locale, "form-question", joining),
        required: joining,
        max_chars: MAX_PASSWORD_CHARS,
        several_lines: false,
        otherwise: Content::from(say!(locale, "form-otherwise", joining)).with_actions(vec![open]),
    }
}

impl Screen<'_> {
    /// Where the bot is a guest, most players have no commands, and so no other way to `forget`.
    pub(super) fn privacy_button(&self) -> Option<Action> {
        let label = say!(self.locale, "button-privacy");
        self.table
            .guest_place()
            .map(|_| Button::of_room(Verb::Privacy, "").labelled(label, Emphasis::Quiet))
    }
}
