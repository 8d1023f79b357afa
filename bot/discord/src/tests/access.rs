//! Who may see and write in a place.

use std::time::Duration;

use bettler_host::Access::{Barred, Reads, Stranger, Unknown, Writes};
use bettler_testkit::discord::permission::{
    ADMINISTRATOR, MEMBER, SEND_MESSAGES, SEND_MESSAGES_IN_THREADS, VIEW_CHANNEL,
};
use bettler_testkit::discord::{Fault, Route, Subject};
use futures::future::join_all;

use super::{Fixture, until};

const HOUR: Duration = Duration::from_secs(3600);

#[tokio::test]
async fn overwrites_count_for_everyone_then_for_roles_then_for_the_member() {
    let fixture = Fixture::new();
    let Fixture { discord, guild, ann, .. } = &fixture;
    let bot = fixture.listen().await;
    let staff = discord.staff_channel(*guild, "staff");
    let thread = discord.thread(staff, "plans");
    let muted = discord.role(*guild, "Muted", 0);
    discord.overwrite(staff, Subject::Role(muted), 0, VIEW_CHANNEL | SEND_MESSAGES);
    bot.catch_up().await;
    let both = async || [bot.access(ann, staff).await, bot.access(ann, thread).await];
    assert_eq!(both().await, [Barred, Barred]);
    ann.make_moderator(*guild);
    assert_eq!(both().await, [Writes, Writes]);
    // Among roles, what one allows beats what another denies.
    ann.give_role(*guild, muted);
    assert_eq!(both().await, [Reads, Writes]);
    discord.overwrite(staff, Subject::Member(ann.id()), SEND_MESSAGES, SEND_MESSAGES_IN_THREADS);
    bot.catch_up().await;
    assert_eq!(both().await, [Writes, Reads]);
    ann.take_role(*guild, guild.moderators());
    assert_eq!(both().await, [Barred, Barred]);
}

#[tokio::test]
async fn the_owner_and_administrators_write_everywhere_and_changed_roles_count() {
    let fixture = Fixture::new();
    let Fixture { discord, guild, cards, ann } = &fixture;
    let (bob, staff) = (discord.user("Bob"), discord.staff_channel(*guild, "staff"));
    let bot = fixture.listen().await;
    let admins = discord.role(*guild, "Admins", ADMINISTRATOR);
    ann.give_role(*guild, admins);
    bob.make_owner(*guild);
    bot.catch_up().await;
    for person in [ann, &bob] {
        person.time_out(*guild, HOUR);
        assert_eq!(bot.access(person, staff).await, Writes);
    }

    ann.end_timeout(*guild);
    discord.delete_role(*guild, admins);
    discord.change_role(*guild, guild.everyone(), MEMBER & !SEND_MESSAGES);
    bot.catch_up().await;
    assert_eq!([bot.access(ann, staff).await, bot.access(ann, *cards).await], [Barred, Reads]);
}

#[tokio::test]
async fn a_timeout_or_a_kick_counts_at_the_next_request_and_soon_without_one() {
    let fixture = Fixture::new();
    let Fixture { guild, cards, ann, .. } = &fixture;
    let bot = fixture.listen().await;
    assert_eq!(bot.access(ann, *cards).await, Writes);
    ann.time_out(*guild, HOUR);
    ann.say(ann.dm(), "say hello");
    until(|| bot.adapter.directs.channel(ann.id().0.into()).is_some()).await;
    assert_eq!(bot.ask(ann, *cards).await, Reads);

    ann.kick_from(*guild);
    tokio::time::sleep(Duration::from_secs(2)).await;
    assert_eq!(bot.ask(ann, *cards).await, Stranger);
}

#[tokio::test]
async fn a_private_thread_is_for_its_members_and_a_locked_one_is_only_read() {
    let fixture = Fixture::new();
    let Fixture { discord, guild, cards, ann } = &fixture;
    let (bob, boss) = (discord.user("Bob"), discord.user("Boss"));
    boss.make_moderator(*guild);
    let thread = discord.private_thread(*cards, "ours", &[ann]);
    discord.add_to_thread(thread, discord.bot_id());
    // So the gateway does not list it.
    discord.lock(thread);
    let bot = fixture.listen().await;
    let all = || join_all([ann, &bob, &boss].map(|person| bot.access(person, thread)));
    assert_eq!(all().await, [Reads, Barred, Writes]);
    discord.unlock(thread);
    bot.catch_up().await;
    assert_eq!(all().await, [Writes, Barred, Writes]);
    discord.remove_from_thread(thread, ann.id());
    boss.time_out(*guild, HOUR);
    assert_eq!(all().await, [Barred; 3]);
    discord.assert_clean();
}

#[tokio::test]
async fn a_member_is_fetched_once_for_many_places_and_what_fails_is_unknown() {
    let fixture = Fixture::new();
    let Fixture { discord, guild, cards, ann } = &fixture;
    let places: Vec<_> = (0..20).map(|_| discord.channel(*guild, "more")).collect();
    let bot = fixture.listen().await;
    assert_eq!(join_all(places.iter().map(|place| bot.ask(ann, *place))).await, [Writes; 20]);
    assert_eq!(discord.requests().iter().filter(|it| it.route == Route::GetMember).count(), 1);

    for fault in [Fault::Status(502), Fault::Status(404), Fault::Code(10004)] {
        discord.fail(Route::GetMember, 1, fault);
        assert_eq!(bot.access(ann, *cards).await, Unknown);
    }
    discord.stall_handshakes(true);
    discord.drop_connections();
    until(|| !bot.status.is_up(0)).await;
    assert_eq!(bot.access(ann, *cards).await, Unknown);
}
