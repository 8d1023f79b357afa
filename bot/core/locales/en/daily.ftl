### The daily deal.

## Commands

command-daily-play = Play today’s cards, the same for everyone: one attempt, about three minutes
command-daily-results = Your result beside the expert’s, and the ranks
command-daily-here = For moderators: post the ranks in this channel each morning
argument-day = Today, unless you choose
argument-hour = For example: 8, 7:30, off
value-today = today
value-yesterday = yesterday

## Playing

greeting-daily = `{ $daily }play` – The daily deal: the same cards for everyone, in about three minutes
daily-deal = Daily deal
daily-of-game = Daily { $game }
daily-table = Daily { $date }
daily-dealt = Everyone plays these cards today, from your seat. You have one attempt, with no hints and no clock.
daily-dealt-by-dm = { $name }, your cards for today’s **{ $game }** come by DM.
daily-resumed = Your attempt goes on where you left it.
done-leave-kept = Your attempt waits for you until its day is over. `{ $daily }play` goes on with it.
button-daily-play = Play { $game }

## Results

daily-heading = {""}**{ $name }** · { $date }
daily-own = You: { $score }
daily-expert = The expert in your seat: { $score }
daily-score =
    {""}**{ $total }**{ $count ->
        [one] {""}
       *[other] {" "}({ $deals })
    }
daily-points =
    { $count ->
        [one] { $points } point
       *[other] { $points } points
    }
daily-unfinished = unfinished
daily-rank =
    { $field ->
        [one] { $is_final ->
            [yes] Nobody else played these cards.
           *[no] You are the first to play these cards.
        }
       *[other] Rank **{ $rank }** of { $field }{ $is_final ->
            [yes] {""}
           *[no] {" "}so far
        }, with a score of { $share }.
    }
daily-share = To share: { $line }
daily-share-signs = { $signs } against the expert
daily-share-rank = rank { $rank } of { $field }
daily-share-streak = 🔥 { $count } days
daily-shared = { $name }: { $line }
daily-open = Your attempt is still open. `{ $daily }play { $game }` goes on with it.
daily-void = I was out of reach when that day closed, so your attempt has no rank. Your streak goes on.
daily-not-played = You have not played these cards yet. `{ $daily }play { $game }` deals them.
daily-nobody = Nobody here has a result for that day.
daily-next = New cards { $when }.
daily-in = in { $length }
daily-how = `{ $room }review` goes over your play, and `{ $daily }results` in a room shares your line.
daily-others = Still to play today: { $commands }
daily-other = `{ $daily }{ $game }`
daily-more = … and { $count } more
daily-key = Each deal against the expert: ▲ better, = the same, ▼ worse, × unfinished. The score is the share of all players you beat, deal by deal; a tie counts half.
daily-column-game = Game
daily-column-expert = vs expert
daily-column-share = Score
button-results = See your result
button-daily-list = { $game } ranks
button-daily-resume = Go on
button-daily-share = Share here
button-daily-yesterday = Yesterday
button-daily-own = My result

## The morning post

daily-section = **{ $game }**
daily-winners =
    🏆 { $game }: { $names }{ $count ->
        [one] {""}
       *[other] {" "}({ $count } played)
    }
daily-server-streak =
    { $count ->
        [one] 🔥 A streak begins: play today to keep it going.
       *[other] 🔥 Played here { $count } days in a row.
    }
daily-invitation =
    { $buttons ->
        [yes] New cards are waiting.
       *[no] New cards are waiting: `{ $daily }bettler`, `{ $daily }president` or `{ $daily }sheepshead`.
    }
daily-here-on =
    Each day at **{ $time }** ({ $zone }) I post the latest ranks of the daily deal here, unless nobody has played.
    To change that: { $slash ->
        [yes] `{ $daily }here hour:8 zone:Berlin`, or `{ $daily }here hour:off`
       *[no] `{ $daily }here 8 Berlin`, or `{ $daily }here off`
    }.
daily-here-off = I no longer post the ranks of the daily deal in this server.

## In `stats`

daily-stats-streak =
    {""}**Daily deal**: { $days ->
        [one] 1 day
       *[other] { $days } days
    } played · streak **{ $current }** (longest { $longest })
daily-stats-duels = Against { $name }: { $won } won, { $tied } tied, { $lost } lost

## Refusals

refused-daily-needs-chat = The daily deal is shared by everyone on one bot, so it is played on Discord or Matrix.
refused-daily-game = There is a daily deal of { $games }.
refused-daily-used = This account has had its attempt at today’s { $game }. New cards come at midnight UTC.
refused-daily-day = Give a game, and `today`, `yesterday` or a date that has come, such as `2027-01-31`.
refused-daily-time = Give the hour and, if you like, the time zone, such as `8`, `7:30 Berlin` or `9am New York`. `off` ends the posts.
refused-daily-no-result = You have no result to share for that day.
