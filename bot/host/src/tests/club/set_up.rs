//! The line or the fields that set a night up.

use super::*;

async fn sign_up_after(request: Request) -> String {
    let mut chat = Chat::club().await;
    chat.in_hall(MOD, "club zone Berlin").await;
    let incoming = chat.incoming(MOD, place(HALL), request);
    match chat.send(incoming, None).await {
        Said { answer: Answer::Done(_), .. } => {
            chat.status().to_string().split("Press").next().unwrap().to_owned()
        }
        refusal => refusal.to_string(),
    }
}

#[tokio::test]
async fn a_night_is_the_same_however_it_is_typed() {
    let fields = [
        ("game", "sheepshead"),
        ("start", "Friday 19:30"),
        ("rounds", "4"),
        ("length", "30 min"),
        ("hands", "10"),
        ("rules", "spitz"),
        ("duplicate", "true"),
        ("name", "Schafkopf Club"),
        ("changes", "crack clock=2m"),
    ];
    let arguments = fields.map(|(key, value)| (key.to_owned(), value.to_owned())).into();
    let expected =
        sign_up_after(Request::Command { path: vec!["club".into(), "night".into()], arguments })
            .await;
    insta::assert_snapshot!(expected);
    for line in [
        "club night sheepshead start=friday 19:30 rounds=4 length=30m hands=10 rules=spitz duplicate crack clock=2m name=Schafkopf Club",
        "!Club night Sheepshead, Friday 7:30pm, 4 rounds, 10 hands, 30 minutes, rules spitz, crack, clock 2 min, duplicate, “Schafkopf Club”.",
        "/club night game: sheepshead start: Freitag 19.30 Uhr rounds: 4 length: 30 hands: 10 rules: spitz duplicate: True name: Schafkopf Club changes: crack clock=2m",
        "sheepshead club night name \"Schafkopf Club\" 4 rounds of 10 hands on friday at 19:30 length 30 min crack=on clock = 120 duplicate rules=spitz please",
        "club night sheepshead fri 19:30 rounds 4 hands 10 length 0.5h rules spitz crack clock 2m duplicate name Schafkopf Club",
    ] {
        assert_eq!(sign_up_after(Request::Text(line.to_owned())).await, expected, "{line}");
    }
}

#[tokio::test]
async fn what_cannot_be_set_up_is_refused_with_its_cause() {
    for (line, cause) in [
        ("night", "Name the game"),
        ("night karuta", "Name the game"),
        ("night bettler rounds=99", "1 to 12"),
        ("night bettler hands=10", "1 to 9"),
        ("night bettler length=2 days", "club league"),
        ("league bettler length=30 min", "club night"),
        ("night bettler clock=2h", "under an hour"),
        ("league bettler clock=90", "an hour or more"),
        ("night bettler seating=lot", "mixed"),
        ("night bettler start=firday 7pm", "firday"),
        ("night bettler friday 7", "7 in the morning or in the evening"),
        ("night sheepshead duplicate misdeal", "no hand can be thrown in"),
        ("night sheepshead crak", "crack"),
        ("night sheepshead rules=ours", "ours"),
    ] {
        assert_says!(sign_up_after(Request::Text(format!("club {line}"))).await, cause);
    }
    let mut chat = Chat::club().await;
    assert_says!(chat.writes_dm(MOD, "club night bettler").await, "only in a channel");
    assert_says!(chat.in_hall("Ann", "club standigns").await, "/club standings");
    chat.guest_in.push(place("chat"));
    chat.says_in(MOD, "chat", "club night bettler").await;
    assert!(chat.nights().await.is_empty());
}
