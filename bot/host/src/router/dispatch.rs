//! From each command to its handler.

use bettler_core::command::Command;
use bettler_core::port::Answer;
use bettler_core::table::TableCommand;

use crate::club;
use crate::daily;
use crate::opponents;
use crate::play;
use crate::refusal::Result;
use crate::request::Context;
use crate::room::{self, SetUp};

pub(super) async fn dispatch(cx: &Context<'_>, command: &Command) -> Result<Answer> {
    cx.check_guest_command(command)?;
    match command {
        Command::Create { changes } => play::create(cx, changes).await,
        Command::Join { code } if club::is_night_code(code) => club::join(cx, code).await,
        Command::Join { code } => play::join(cx, code).await,
        Command::Watch { code } => play::watch(cx, code).await,
        Command::Ready { match_number } => play::ready(cx, *match_number).await,
        Command::Start { match_number } => play::start(cx, *match_number).await,
        Command::Move(attempt) => play::make_move(cx, attempt).await,
        Command::Premove { choice } => play::premove(cx, choice).await,
        Command::Hand => play::show_hand(cx).await,
        Command::Table => play::show_table(cx).await,
        Command::Hint { more } => play::hint(cx, *more).await,
        Command::Leave => play::leave(cx).await,
        Command::Back => play::come_back(cx).await,
        Command::Rematch => play::rematch(cx).await,
        Command::Aside => play::put_aside(cx).await,

        Command::Options { changes } => options(cx, changes).await,
        Command::Computer => play::forward(cx, TableCommand::AddComputer, "done-computer").await,
        Command::Password => play::set_password(cx).await,
        Command::Hints(target) => play::switch_hints(cx, target).await,
        Command::Kick(target) => play::kick(cx, target).await,
        Command::Admit(target) => play::admit(cx, target).await,
        Command::Switch { match_number } => play::switch_game(cx, *match_number).await,
        Command::Pause => play::pause(cx).await,
        Command::Resume => play::forward(cx, TableCommand::Resume, "done-resume").await,
        Command::Stop => play::stop(cx).await,
        Command::Close { confirmed, match_number } => {
            play::close(cx, *confirmed, *match_number).await
        }
        Command::Detach => play::forward(cx, TableCommand::Detach, "done-detach").await,

        Command::Turns { .. } if cx.named_table().is_some() => play::show_own_table(cx).await,
        Command::Turns { word } => {
            play::turns(cx, word, opponents::open_items(cx).await?.len()).await
        }
        Command::Challenge { people, pace, changes } => {
            opponents::challenge(cx, people, pace, changes).await
        }
        Command::Seek { choice } => opponents::seek(cx, choice).await,
        Command::Offers { which } => opponents::offers(cx, which).await,
        Command::Accept { which } => opponents::accept(cx, which).await,
        Command::Refuse { which } => opponents::refuse(cx, which).await,
        Command::Begin { which } => opponents::begin(cx, which).await,
        Command::Withdraw { which } => opponents::withdraw(cx, which).await,

        Command::DailyPlay { word } => daily::play(cx, word).await,
        Command::DailyResults { choice } => daily::results(cx, choice).await,
        Command::DailyHere { when } => daily::here(cx, when).await,

        Command::Notify { choice } => room::notify(cx, choice).await,
        Command::Timezone { zone } => room::timezone(cx, zone).await,
        Command::Quiet { hours } => room::quiet(cx, hours).await,
        Command::Away { days } => room::away(cx, days).await,

        Command::Greet => Ok(Answer::Note(room::greeting(cx.locale))),
        Command::Help { topic } => Ok(Answer::Note(room::help(cx, topic).await?)),
        Command::Rules => Ok(Answer::Note(room::rules(cx).await?)),
        Command::Tutorial { answer } => room::tutorial(cx, answer).await,
        Command::House { action, text } => room::house(cx, action, text).await,

        Command::List { page } => room::list(cx, page).await,
        Command::Players { page } => room::players(cx, page).await,
        Command::Whisper { to, text } => room::whisper(cx, to, text).await,
        Command::Reply { to, text } => room::reply(cx, to, text).await,
        Command::Say { text } => room::say(cx, text).await,
        Command::Shout { text } => room::shout(cx, text).await,
        Command::Block { person } => room::block(cx, person, true).await,
        Command::Unblock { person } => room::block(cx, person, false).await,
        Command::Report { text } => room::report(cx, text).await,

        Command::Name { name } => with_nights(cx, room::name(cx, name).await).await,
        Command::Link { code } => room::link(cx, code).await,
        Command::Unlink => room::unlink(cx).await,
        Command::Settings { changes } => room::settings(cx, changes).await,
        Command::Polls { choice } => room::polls(cx, choice).await,
        Command::Privacy => Ok(Answer::Note(room::privacy(&cx.services.settings, cx.locale))),
        Command::Forget { confirmed } => with_nights(cx, room::forget(cx, *confirmed).await).await,

        Command::Highscores { choice } => room::highscores(cx, choice).await,
        Command::Stats { person } => room::stats(cx, person).await,
        Command::History { page } => room::history(cx, page).await,
        Command::Replay { which } => room::replay(cx, which).await,
        Command::Review { which } => room::review(cx, which).await,
        Command::Retry { which } => room::retry(cx, which).await,
        Command::Verify { which } => room::verify(cx, which).await,

        Command::ClubNight(given) => club::set_up(cx, given, false).await,
        Command::ClubLeague(given) => club::set_up(cx, given, true).await,
        Command::ClubJoin { code } => club::join(cx, code).await,
        Command::ClubLeave { code } => club::leave(cx, code).await,
        Command::ClubStandings(given) => club::standings(cx, given).await,
        Command::ClubSeason(given) => club::season(cx, given).await,
        Command::ClubStart { code } => club::start(cx, code).await,
        Command::ClubPause { code } => club::pause(cx, code, true).await,
        Command::ClubResume { code } => club::pause(cx, code, false).await,
        Command::ClubSubstitute(given) => club::substitute(cx, given).await,
        Command::ClubCorrect(given) => club::correct(cx, given).await,
        Command::ClubEnd(given) => club::end(cx, given).await,
        Command::ClubOrganiser(given) => club::organiser(cx, given).await,
        Command::ClubZone { zone } => club::zone(cx, zone).await,

        Command::Policy => room::policy(cx, &cx.policy).await,
        Command::Games { choice } => room::games(cx, choice).await,
        Command::AllChat { choice } => room::all_chat(cx, choice).await,
        Command::Defaults { options } => room::defaults(cx, options).await,
        Command::DefaultHand { choice } => room::default_hand(cx, choice).await,
        Command::Language { choice } => room::language(cx, choice).await,
        Command::Outsiders { choice } => {
            let answer = room::outsiders(cx, choice).await?;
            play::shut_out_outsiders(cx).await.map(|()| answer)
        }
        Command::Ban { person } => with_nights(cx, room::ban(cx, person, true).await).await,
        Command::Unban { person } => room::ban(cx, person, false).await,
        Command::Reports { choice } => room::reports(cx, choice).await,
    }
}

/// Has club nights follow a command that may have changed what the actor is called, or who is banned.
async fn with_nights(cx: &Context<'_>, answer: Result<Answer>) -> Result<Answer> {
    let answer = answer?;
    let nights = match cx.parsed.command {
        Command::Ban { .. } => cx.store.open_nights_of_server(&cx.server()).await,
        _ => cx.store.nights_of(cx.profile.id).await,
    };
    // After a fault, each follows with its next change.
    club::show_anew(cx.state, nights.unwrap_or_default()).await.ok();
    Ok(answer)
}

/// Changes a table's options, which may be those of last time or become them.
async fn options(cx: &Context<'_>, changes: &[(String, String)]) -> Result<Answer> {
    if changes.is_empty() {
        return play::options(cx, changes).await;
    }
    let table = cx.table().await?;
    let before = table.current();
    let set_up = SetUp::new(cx, before.table.game, &before.table.server).await?;
    let answer = play::options(cx, &set_up.expand(changes).await?).await?;
    if room::chooses_options(changes) {
        set_up.remember(&table.current().table.options).await;
    }
    Ok(answer)
}
