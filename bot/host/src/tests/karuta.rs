//! Karuta as people meet it: the field of buttons, fair timing, and what interrupts a reading.

use std::time::Duration;

use bettler_core::games::card_words;
use bettler_core::message::Purpose;
use bettler_core::port::{Abilities, Answer, Incoming, PlaceKind, Platform, Request, Span};
use bettler_engine::karuta::{Karuta, Move, Phase, Position, Verdict, View, Void};
use bettler_engine::{Card, Game, Seat, Viewer};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::chat::{Said, place, plain_platform, platform, settings};
use super::{CHANNEL, Chat, Message, assert_says};
use crate::Time;
use crate::outbox::SendKind;

const PAIR: [&str; 2] = ["Ann", "Ben"];

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

impl Chat {
    async fn race(options: &str) -> Chat {
        let mut chat = Chat::new().await;
        chat.begins(&PAIR, &format!("karuta {options}")).await;
        chat
    }

    async fn view(&self) -> View {
        self.game::<Karuta>().await.view(Viewer::Public)
    }

    /// Lets time pass until `found` finds something.
    async fn until<T>(&mut self, found: impl Fn(&View) -> Option<T>) -> T {
        loop {
            let due = self.settle().await;
            if let Some(found) = found(&self.view().await) {
                return found;
            }
            self.clock.advance_to(due.expect("the game goes on"));
        }
    }

    /// Waits for a card that is on the field, or else for the end.
    async fn live_card(&mut self) -> Option<(Card, Position)> {
        self.until(|view| match view.phase {
            Phase::Reading { card } => view.find(card).map(|at| Some((card, at))),
            Phase::Over { .. } => Some(None),
            _ => None,
        })
        .await
    }

    /// Has Ann and Ben each take cards of their own for long enough that the race counts.
    pub(super) async fn resigns_in_earnest(&mut self, who: &str) {
        for _ in 0..6 {
            let (_, at) = self.live_card().await.unwrap();
            self.taps(PAIR[at.owner().index()], Move::Claim(at)).await;
            self.verdict().await;
        }
        self.says(who, "resign").await;
    }

    async fn verdict(&mut self) -> Verdict {
        self.until(|view| {
            view.last
                .as_ref()
                .filter(|_| !matches!(view.phase, Phase::Reading { .. }))
                .map(|last| last.verdict)
        })
        .await
    }

    /// A press that is made now, and may be handed in later.
    fn press(&mut self, who: &str, chosen: Move) -> Incoming {
        let mut buttons = self.messages.iter().flat_map(|it| it.content.actions.iter().flatten());
        let button = buttons.find(|it| it.enabled && it.id.ends_with(&format!(":{chosen}")));
        let id = button.unwrap_or_else(|| panic!("no button for {chosen}")).id.clone();
        self.incoming(who, place(CHANNEL), Request::Press(id))
    }

    async fn taps(&mut self, who: &str, chosen: Move) -> Said {
        let press = self.press(who, chosen);
        self.send(press, None).await
    }

    async fn chats(&mut self, who: &str, channel: &str, line: &str) -> Said {
        let incoming = self.incoming(who, place(channel), Request::Chat(line.to_owned()));
        self.send(incoming, None).await
    }

    fn narrator(&self) -> Message {
        let narrates = |it: &&Message| {
            ["Reading", "52 cards"].iter().any(|start| it.to_string().starts_with(start))
        };
        self.messages.iter().rfind(narrates).unwrap().clone()
    }

    /// What decides where the buttons are: each message's lines and rows.
    fn shape(&self) -> Vec<(String, usize, Vec<usize>)> {
        let rows = |it: &Message| it.content.actions.iter().map(Vec::len).collect();
        self.messages
            .iter()
            .map(|it| (it.id.id.clone(), it.to_string().lines().count(), rows(it)))
            .collect()
    }
}

#[tokio::test]
async fn the_field_is_buttons_around_the_narrator_and_a_reveal_is_one_edit_without_a_picture() {
    let mut chat =
        Chat::with(settings(1), vec![Abilities { pictures: true, ..platform("chat") }]).await;
    chat.begins(&PAIR, "karuta").await;
    let [opening, top, narrator, bottom] = &chat.messages[..] else {
        panic!("{:#?}", chat.messages)
    };
    assert!(opening.content.attachment.is_some());
    assert_says!(top, "Ann\n15 left · 0 acquired · 0 stolen");
    assert_says!(narrator, "Study!");
    assert_eq!((top.moves().len(), bottom.moves().len()), (15, 15));

    chat.until(|view| matches!(view.phase, Phase::Countdown { .. }).then_some(())).await;
    let reveal_at = chat.clock.now() + Duration::from_secs(5);
    let counts_down =
        |span: &Span| matches!(span, Span::Countdown { until, .. } if *until == reveal_at);
    assert!(chat.narrator().content.head.0.iter().any(counts_down));
    chat.sent.clear();
    chat.wait(5).await;
    let [reveal] = &chat.sent[..] else { panic!("{:#?}", chat.sent) };
    assert_eq!((reveal.purpose, &reveal.content.attachment), (Purpose::Reveal, &None));
    assert_says!(reveal, card_words(chat.view().await.narrator()));
    assert!(chat.says("Cy", "table").await.content.attachment.is_some());
}

#[tokio::test]
async fn nothing_moves_the_buttons_in_a_whole_game_and_the_result_is_kept() {
    let mut chat = Chat::race("cards=10").await;
    let shape = chat.shape();
    while let Some((_, at)) = chat.live_card().await {
        assert_eq!(chat.shape(), shape);
        chat.clock.advance_to(chat.clock.now() + ms(900));
        assert!(matches!(chat.taps("Ann", Move::Claim(at)).await.answer, Answer::Silent));
        chat.host.outbox().chatter(&place(CHANNEL));
        chat.verdict().await;
        assert!(chat.view().await.sides[0].left() == 0 || chat.shape() == shape);
    }
    let notices = chat.having(Purpose::Notice);
    assert_says!(notices[0], "Ann: 0 left · 10 acquired");
    assert_says!(notices[0], "median 0.90 s, best 0.90 s");
    assert!(chat.messages.iter().all(|it| it.moves().is_empty()));
    let replay = bettler_engine::record::replay(&chat.record().await).unwrap();
    assert_eq!(replay.outcome.unwrap().winners, [Seat(0)]);
    assert_says!(
        chat.says("Cy", "karuta highscores").await,
        "1. Ann: 1 win · 1 match · best median 0.90 s"
    );
    chat.presses("Ben", "Rematch").await;
    assert_says!(chat.table(), "ready");
}

#[tokio::test]
async fn whoever_pressed_51_ms_earlier_gets_the_card_in_1000_readings_with_300_ms_of_delay() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut chat = Chat::race("cards=25").await;
    let (mut readings, mut overtaken) = (0, 0);
    while readings < 1000 {
        let Some((_, at)) = chat.live_card().await else {
            chat = Chat::with(settings(readings), vec![platform("chat")]).await;
            chat.begins(&PAIR, "karuta cards=25").await;
            continue;
        };
        let first = rng.random_range(0..2);
        let early = chat.clock.now() + ms(rng.random_range(200..3000));
        let late = early + ms(if rng.random() { 51 } else { rng.random_range(51..300) });
        let mut presses = [(PAIR[first], early), (PAIR[1 - first], late)].map(|(who, made)| {
            (
                made + ms(rng.random_range(0..=300)),
                Incoming { at: made, ..chat.press(who, Move::Claim(at)) },
            )
        });
        overtaken += usize::from(presses[1].0 < presses[0].0);
        presses.sort_by_key(|(arrives, _)| *arrives);
        for (arrives, press) in presses {
            chat.clock.advance_to(arrives);
            chat.send(press, None).await;
        }
        assert_eq!(chat.verdict().await, Verdict::Taken { by: Seat(first as u8), at, tie: false });
        readings += 1;
    }
    assert!(overtaken > 100, "the later press came first only {overtaken} times");
}

#[tokio::test]
async fn a_steal_lets_the_thief_send_and_a_late_claim_is_never_taken_for_that() {
    let mut chat = Chat::race("").await;
    let (card, at) = chat.live_card().await.unwrap();
    let (thief, owner) = (PAIR[1 - at.owner().index()], PAIR[at.owner().index()]);
    let own = Position::new(Seat(1 - at.owner().0), 2).unwrap();
    let late = chat.press(thief, Move::Claim(own));
    chat.taps(thief, Move::Claim(at)).await;
    chat.until(|view| matches!(view.phase, Phase::Sending { .. }).then_some(())).await;
    assert_says!(chat.narrator(), format!("{thief} steals {}", card_words([card])));
    assert_says!(chat.narrator(), format!("{thief}: send 1"));

    let sent = chat.view().await.card_at(own);
    chat.send(late, None).await;
    assert!(matches!(chat.taps(owner, Move::Send(own)).await.answer, Answer::Silent));
    assert_eq!(chat.view().await.card_at(own), sent);
    chat.taps(thief, Move::Send(own)).await;
    assert_eq!(chat.view().await.card_at(at), sent);
}

#[tokio::test]
async fn a_side_that_grows_past_25_gets_a_further_message_whose_cards_can_be_taken() {
    let mut chat = Chat::race("cards=25").await;
    let extra = Position::new(Seat(1), 25).unwrap();
    while chat.view().await.card_at(extra).is_none() {
        let (_, at) = chat.live_card().await.unwrap();
        let (wrong, _) = chat.view().await.sides[1].cards().find(|(it, _)| *it != at).unwrap();
        chat.taps("Ben", Move::Claim(wrong)).await;
        chat.taps("Ann", Move::Claim(at)).await;
        chat.until(|view| matches!(view.phase, Phase::Countdown { .. }).then_some(())).await;
    }
    assert_says!(chat.messages.last().unwrap(), "More cards of Ben");
    let (_, at) = chat.live_card().await.unwrap();
    chat.taps("Ben", Move::Claim(extra)).await;
    chat.taps("Ben", Move::Claim(at)).await;
    chat.verdict().await;
    let last = chat.view().await.last.unwrap();
    assert!(at == extra || last.faults[1] == Some(extra), "{last:?}");
}

#[tokio::test]
async fn a_player_cannot_void_the_card_that_the_other_is_taking_by_a_pause() {
    let mut chat = Chat::race("").await;
    let (_, at) = chat.live_card().await.unwrap();
    let [taker, loser] = [at.owner().index(), 1 - at.owner().index()].map(|index| PAIR[index]);
    chat.taps(taker, Move::Claim(at)).await;
    assert_says!(chat.says(loser, "pause").await, "once this card is settled");
    assert!(matches!(chat.verdict().await, Verdict::Taken { by, .. } if by == at.owner()));
    assert_says!(chat.narrator(), "Paused by");
}

#[tokio::test]
async fn a_restart_a_gap_or_a_moderators_pause_in_mid_reading_voids_it() {
    let mut chat = Chat::race("").await;
    let shape = chat.shape();
    for trouble in 0..3 {
        let (card, at) = chat.live_card().await.unwrap();
        chat.taps("Ann", Move::Claim(at)).await;
        match trouble {
            0 => chat.restart().await,
            1 => chat.host.outbox().gap(&Platform("chat".into()), None),
            _ => {
                chat.says("Mod", "pause").await;
                chat.wait(100).await;
                chat.presses("Mod", "Resume").await;
            }
        }
        assert_eq!(chat.verdict().await, Verdict::Void(Void::Cut));
        assert_says!(chat.narrator(), format!("{} is void: interrupted", card_words([card])));
        assert_eq!((chat.view().await.card_at(at), chat.shape()), (Some(card), shape.clone()));
        let (_, at) = chat.live_card().await.unwrap();
        chat.taps(PAIR[at.owner().index()], Move::Claim(at)).await;
        chat.verdict().await;
    }
}

#[tokio::test]
async fn a_table_that_nobody_plays_at_pauses_and_either_player_resumes_or_resigns() {
    let mut chat = Chat::race("cards=25").await;
    chat.until(|view| (view.phase == Phase::Stalled).then_some(())).await;
    assert_says!(chat.narrator(), "nobody seems to be there");
    chat.presses("Ben", "Resume").await;
    chat.live_card().await.unwrap();
    let menu = chat.presses("Ben", "More").await;
    chat.follows("Ben", &menu, "Resign").await;
    assert_says!(chat.having(Purpose::Notice)[0], "Ben has resigned");
}

#[tokio::test]
async fn a_computer_plays_a_whole_game_in_a_dm_and_the_field_is_posted_anew_on_request() {
    let mut chat = Chat::new().await;
    chat.writes_dm("Ann", "karuta create cards=10 level=expert").await;
    chat.writes_dm("Ann", "start").await;
    let before = chat.narrator().id;
    chat.live_card().await.unwrap();
    chat.writes_dm("Ann", "hand").await;
    assert_eq!(chat.narrator().id, before);
    chat.verdict().await;
    chat.live_card().await.unwrap();
    assert_ne!(chat.narrator().id, before);
    assert_eq!(chat.messages.len(), 4);

    let winner =
        chat.until(
            |view| if let Phase::Over { winner, .. } = view.phase { Some(winner) } else { None },
        );
    assert_eq!(winner.await, Seat(1));
    assert!(chat.messages.last().unwrap().button("Rematch").is_some());
    assert!(bettler_engine::record::replay(&chat.record().await).unwrap().proof_checked);
}

#[tokio::test]
async fn whoever_is_told_that_the_field_is_posted_anew_gets_it() {
    let mut chat = Chat::race("cards=10").await;
    chat.live_card().await.unwrap();
    for line in ["hand", "back", "join"] {
        let before = chat.narrator().id;
        assert_says!(chat.says("Ben", line).await, "The field is posted anew");
        let at = chat.live_card().await.unwrap().1;
        chat.taps(PAIR[at.owner().index()], Move::Claim(at)).await;
        chat.verdict().await;
        chat.live_card().await.unwrap();
        assert_ne!(chat.narrator().id, before, "after `{line}`");
    }
}

#[tokio::test]
async fn a_countdown_is_announced_only_once_the_field_is_current() {
    let mut chat = Chat::race("cards=25").await;
    for _ in 0..10 {
        let (_, at) = chat.live_card().await.unwrap();
        chat.sent.clear();
        chat.taps(PAIR[at.owner().index()], Move::Claim(at)).await;
        chat.verdict().await;
        assert_says!(chat.sent[0], "acquired");
        assert_says!(chat.sent[1], "Next card");
    }
}

#[tokio::test]
async fn a_race_asks_for_a_thread_of_its_own() {
    let mut chat = Chat::new().await;
    let create = chat.incoming("Ann", place(CHANNEL), Request::Text("karuta create".into()));
    let said = chat.send(Incoming { kind: PlaceKind::Threaded, ..create }, None).await;
    assert!(
        matches!(said.answer, Answer::Thread { name } if name == "American Karuta: Ann's table")
    );
}

#[tokio::test]
async fn without_buttons_a_reading_costs_two_messages_and_claims_are_typed_bare() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&PAIR, "karuta create cards=25").await;
    insta::assert_snapshot!(chat.messages.last().unwrap());
    let (card, at) = chat.live_card().await.unwrap();
    let owner = PAIR[at.owner().index()];
    assert_says!(chat.messages.last().unwrap(), format!("{at} {}", card_words([card])));

    let sent = chat.sent.len();
    for (who, line) in
        [("Cy", at.to_string()), (owner, "resign".into()), (owner, card.to_string() + "?")]
    {
        assert!(matches!(chat.chats(who, CHANNEL, &line).await.answer, Answer::Silent));
    }
    assert_eq!(chat.moves_made().await, 0);
    chat.chats(owner, CHANNEL, &at.to_string().to_uppercase()).await;
    chat.verdict().await;
    chat.wait(5).await;
    let [between, reveal] = &chat.sent[sent..] else { panic!("{:#?}", &chat.sent[sent..]) };
    assert_says!(between, format!("{owner} takes {}", card_words([card])));
    assert_eq!(reveal.purpose, Purpose::Reveal);

    let (_, at) = chat.live_card().await.unwrap();
    let thief = Seat(1 - at.owner().0);
    chat.chats(PAIR[thief.index()], CHANNEL, &at.to_string()).await;
    chat.until(|view| matches!(view.phase, Phase::Sending { .. }).then_some(())).await;
    let (own, _) = chat.view().await.sides[thief.index()].cards().next().unwrap();
    chat.chats(PAIR[thief.index()], CHANNEL, &format!("send {own}")).await;
    assert_eq!(chat.view().await.card_at(own), None);
}

#[tokio::test]
async fn across_platforms_the_countdown_waits_for_both_and_each_time_counts_from_its_own_reveal() {
    let mut chat = Chat::with(settings(2), vec![platform("chat"), plain_platform("slow")]).await;
    chat.says("Ann", "karuta create cards=25").await;
    chat.says_in("slow/Ben", "slow/room", &format!("join {}", chat.code())).await;
    chat.says_in("slow/Ben", "slow/room", "ready").await;
    let slow = chat.platforms.pop().unwrap();
    chat.says("Ann", "ready").await;
    chat.wait(30).await;
    assert_eq!(chat.view().await.phase, Phase::Study { ends: None });
    let study =
        chat.host.outbox().next(&slow.platform, |it| it.purpose == Purpose::Prompt).unwrap();
    assert_eq!(study.pending().reveal_in, Some(Duration::from_secs(15)));
    assert!(matches!(study.pending().kind, SendKind::Post { .. }));
    chat.deliver(study).await;

    let (_, at) = chat.live_card().await.unwrap();
    let revealed: Time = chat.clock.now();
    chat.clock.advance_to(revealed + ms(1000));
    chat.taps("Ann", Move::Claim(at)).await;
    chat.clock.advance_to(revealed + ms(3000));
    chat.platforms.push(slow);
    chat.settle().await;
    chat.clock.advance_to(revealed + ms(3800));
    chat.chats("slow/Ben", "slow/room", &at.to_string()).await;
    assert_eq!(chat.verdict().await, Verdict::Taken { by: Seat(1), at, tie: false });
    assert_says!(chat.narrator(), "Ann 1.00 s · Ben 0.80 s");
}

#[tokio::test]
async fn the_lobby_offers_its_host_a_quick_game_with_few_dead_cards() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "karuta create cards=10").await;
    chat.presses("Ben", "Ready").await;
    chat.presses("Ben", "Quick game").await;
    assert!(!chat.table().to_string().contains("Quick game: on"));
    chat.presses("Ann", "Quick game").await;
    assert_says!(chat.table(), "Quick game: on");
    assert!(chat.table().button("Full game").is_some());
    for who in PAIR {
        chat.presses(who, "Ready").await;
    }
    assert_eq!(chat.view().await.deck, 23);

    let mut chat = Chat::plain().await;
    chat.says("Ann", "karuta create").await;
    assert_says!(chat.table(), "the host types !options quick=on");
}
