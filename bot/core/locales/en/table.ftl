## Names

seat-name = Seat { $number }
forgotten = Former player
stand-in-name = 🤖 for { $name }
scored-name =
    { $name }{ $note ->
        [left] {" "}(left)
        [timed-out] {" "}(timed out)
        [resigned] {" "}(resigned)
        [stand-in] {" "}(a computer stood in)
        [removed] {" "}(removed)
        [came] {" "}(from hand { $hand })
       *[none] {""}
    }
table-of = { $host }'s table
table-unnamed = A table
thread-name = { $game }: { $table }
headline = **{ $game }** · { $table } · { $standing }
standing-finished = finished
standing-closed = closed
standing-away = you are away

## Buttons

button-create = New { $game } table
button-join = Join
button-ready = Ready
button-leave = Leave
button-rules = How to play
button-start = Start
button-computer = Add computer
button-options = Options
button-hand = My hand
button-field = Post the field anew
button-say = Say
button-confirm = Confirm: { $choice }
button-hand-here = Play here
button-more = More
button-back = I'm back
button-rematch = Rematch
button-highscores = Highscores
button-password = Password
button-kick = Remove { $name }
button-pause = Pause
button-resume = Resume
button-stop = Stop after { $deal }
button-call-off = End it unrated
button-agree = Agree
button-resign = Resign
button-admit = Add a seat for { $name }
button-switch = Switch to { $game }
button-turn-away = Turn { $name } away
button-close = Close table
button-detach = Stop showing here

## The lobby

lobby-ready = { $ready } of { $seats } ready
lobby-seat =
    { $number }. { $name }{ $host ->
        [yes] {" "}(host)
       *[no] {""}
    } – { $ready ->
        [yes] ✅ ready
        [invited] has to accept my invitation
       *[no] not ready
    }
lobby-seat-free = { $number }. free seat
lobby-more-seats = … and room for { $count } more
lobby-rated =
    { $rating ->
        [rated] This match is rated.
        [hints] Not rated, since { $hinted } may take hints.
        [apart] Not rated: it is a race across platforms.
       *[alone] Not rated, unless a second person joins.
    }{ $public ->
        [yes] {" "}The table is listed everywhere.
       *[no] {""}
    }
lobby-password = 🔒 Joining takes a password.
lobby-password-awaited = 🔒 Nobody can join until the host has set a password, with `{ $manage }password`.
lobby-how =
    { $buttons ->
        [yes]
            { $race ->
                [yes] Press **Join**, then **Ready**; the game is played right here.
               *[no] Press **Join**, then **Ready**; your cards come by DM, or under **My hand**.
            }
       *[no]
            { $invites ->
                [yes]
                    { $race ->
                        [yes] Type `{ $cmd }join`, then `{ $cmd }ready`; the game is played right here.
                       *[no] Type `{ $cmd }join`, accept my invitation to the private chat for your cards, then type `{ $cmd }ready`.
                    }
               *[no] Type `{ $cmd }ready` when you are.
            }
    }
lobby-start =
    The host's { $buttons ->
        [yes] **Start**
       *[no] `{ $cmd }start`
    } gives the free seats to computers.
lobby-start-grown =
    Once all are here, the host { $buttons ->
        [yes] presses **Start**
       *[no] types `{ $cmd }start`
    }, and computers fill up to { $least } seats.
lobby-start-awaited =
    Unless more are coming, only the host's { $buttons ->
        [yes] **Start**
       *[no] `{ $cmd }start`
    } is missing.
lobby-code =
    { $here ->
        [yes]
            To join from another { $slash ->
                [yes] channel
               *[no] room
            }:
       *[no] To join from { $platform }:
    } { $slash ->
        [yes] `{ $cmd }join code:{ $code }`
       *[no] `{ $cmd }join { $code }`
    }
lobby-more-rules = … and { $count } more; `{ $cmd }house` shows whole sets.
lobby-seal = The shuffle is sealed: `{ $hash }`
evening = This evening: { $totals }
total = { $name } { $total }

## A full lobby

want-to-play =
    { $names } { $count ->
        [one] wants
       *[other] want
    } to play too.
switch-offer =
    { $own ->
        [yes] You
       *[no] The host
    } can { $adds ->
        [yes] add a seat, or switch
       *[no] switch
    } this table to **{ $game }**, a game like this one for up to { $most }.
switch-how =
    { $adds ->
        [yes] `{ $manage }admit #{ $tag }` adds the seat, and `{ $manage }switch` switches.
       *[no] `{ $manage }switch` does that.
    }
news-switched = { $table } now plays **{ $game }**, and you have a seat. `{ $cmd }rules` explains it.
news-grown = Someone has joined, so the match waits until you say that all are here.
news-seated = You now have a seat at { $table }.
news-how =
    { $buttons ->
        [yes] Press **Ready** to play.
       *[no] Type `{ $cmd }ready` to play, or `{ $cmd }leave`.
    }
news-no-seat =
    { $why ->
        [locked] { $table } has a new password. Join again to wait for a seat.
        [shut-out] { $table } is now only for people in its own server, so you wait there no longer.
       *[begun] The match at { $table } has begun without you, so you are free for another table.
    }

## Options and passwords

seats-auto = { $least } to { $most }
option-auto-skip = Auto-skip
option-auto-skip-help = An only legal move: on makes it at once, which others notice; off never
value-own = as each likes
controls-option =
    { $buttons ->
        [yes] **{ $option }** – { $help }
       *[no] **{ $option }** (`{ $key }`) – { $help }
    }
controls-how =
    { $host ->
        [yes]
            { $buttons ->
                [yes] Press an option to change it.
               *[no] Change them like this: `{ $manage }options seats=3 level=easy`
            }
       *[no]
            { $open ->
                [yes] Only the host can change them.
               *[no] They are fixed until the next match.
            }
    }
controls-leaving = If you leave and a computer has to move for you, you are placed last.
form-title = Table password
form-label =
    { $joining ->
        [yes] Password
       *[no] New password (leave empty for none)
    }
form-question =
    { $joining ->
        [yes] What is the table's password? Type it here.
       *[no] Type the table's new password here, or `-` for none.
    }
form-otherwise =
    { $buttons ->
        [yes]
            { $joining ->
                [yes] This table has a password. Press the button to enter it privately.
               *[no] Press the button to set the table's password privately.
            }
       *[no] I am asking for the password in our private chat. Do not type it here.
    }

## The match

seat =
    { $turn ->
        [yes] ▶
       *[no] ▫
    } { $name }: { $facts }
seat-cards =
    { $count ->
        [0] no cards
        [one] 1 card
       *[other] { $count } cards
    }
seat-points =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
seat-held = away, 🤖 plays
legal-moves = You can type: { $moves }
window-open = Please answer, so that nobody waits. After { $length }, silence declines.
window-answered = Your answer is `{ $answer }`. The table hears it once all have answered.
only-move = It is your only move, so I make it in a moment.
hands-at = ✉ { $links }
hand-at = { $name }'s { $link }
hand-at-panel = { $name }: **My hand**
hand-link = hand
begun = {""}**Play has begun.** Your cards are in your private chat with me; type your moves there.
standing-begun = the lobby is closed
arrived = { $name } sits down for the next hand.
this-deal = this round
last-deal = The match ends after { $deal }, and the standings count.
resigned = { $name } has resigned, and a computer has the seat. Play on, or end the match after { $deal } with `{ $manage }stop`.
watching = 👁 Watching: { $names }
asks-for-seat =
    { $names } { $count ->
        [one] asks
       *[other] ask
    } the host to add a seat.
one-more-seat = From the next hand until this match ends: { $changes }
admit-how =
    { $buttons ->
        [yes] {""}
       *[no] `{ $manage }admit #{ $tag }` adds the seat, and `{ $manage }kick #{ $tag }` turns them away.
    }
motion =
    { $names } { $count ->
        [one] wants
       *[other] want
    } to { $what ->
        [call-off] end the match unrated
        [pause] pause
        [remove] remove { $object }
       *[stop] stop after { $object }, with the standings as they are then
    }.
motion-how =
    { $buttons ->
        [yes] It takes all of you.
       *[no] It takes all of you. To agree, type `{ $manage }{ $command }`.
    }
cut-off = {""}**Waiting:** I cannot reach { $names }, so the clock stands still.
cut-off-how = You can wait, or end the match unrated with `{ $manage }stop`. That works { $when }.
call-off-soon = once this has lasted two minutes, or a day at a slow table
resign-question =
    { $company ->
        [others] Closing the table alone is **resigning**: you are placed last, and the others play on.
        [solo] Closing the table now is **resigning**: the match counts as lost.
       *[gone] Nobody else is playing, so closing ends the match now. Whoever gave up first is placed last.
    }{ $hand ->
        [yes] {" "}A computer finishes your hand; you bear its loss and take no gain.
       *[no] {""}
    }{ $share ->
        [yes] {" "}In the highscores, the rounds that are left count with no points.
       *[no] {""}
    }
resign-or-stop = With `{ $manage }stop` the match ends after { $deal } if all agree, and the standings count.
resign-how =
    { $buttons ->
        [yes] {""}
       *[no] To go ahead, type `{ $manage }close confirm{ $code }`.
    }
status-paused =
    { $why ->
        [stalled] **Paused,** since nobody seems to be there. Either player can { $buttons ->
            [yes] resume.
           *[no] type `{ $cmd }resume`.
        }
        [player] **Paused** by { $name }. After five minutes, any player can resume.
        [moderator] **Paused** by a moderator. After five minutes, any player can resume.
        [organiser] **Paused** by the organiser.
       *[agreed] **Paused.** Any player can resume.
    }
status-outage = {""}**Waiting:** my connection is down, so the table keeps until it is back.
status-deserted = **Paused:** nobody is playing. Unless someone comes back, the table closes { $when }.
deserted-soon = before long
caption-paused = Paused
alt =
    { $heading }. { $plays ->
        [0] No cards on the table.
       *[other] On the table: { $trick }.
    }
alt-play = { $cards } from { $name }

hand-timed-out = Your time ran out, so a computer made your last move. If that happens again soon, you are placed last.
hand-blocked = I cannot show the table in its channel without the permission { $permission }.
hand-blocked-thread = I cannot show the table in its private thread until someone mentions me there.
hand-kicked = You were removed from this table.
hand-resigned = You have resigned from this match.
hand-over = This match is over.
hand-away =
    { $why ->
        [timed-out] Your time ran out twice, so a computer holds your seat.
        [kept] This game waits for you until its day is over.
        [aside] This game is put aside, and keeps for a week.
       *[left] You have left, and a computer holds your seat.
    } { $buttons ->
        [yes] {""}
       *[no] `{ $cmd }back` takes it back.
    }
hand-moved-to-panel = Your hand is now in { $place }, behind **My hand**.
hand-moved-to-direct = Your hand is now in our DM.
no-pictures = I can only send text here, since I lack the permission { $permission }.
uploads-capped = My server takes no more pictures from me for now, so the game goes on as text.

reminder = { $name }, it is your turn. A computer will move for you { $when }.
reminder-soon = when your { $clock } are up
direct-closed =
    { $invites ->
        [yes] { $name }, please accept my invitation to a private chat: your cards go there, and you type your moves there. If none has come, start a chat with me yourself. If we have one, verify your session.
       *[no] { $name }, I cannot send you DMs. Press **My hand** to play here; only you will see your cards.
    }
blocked = I cannot post your table in { $place } without the permission { $permission }. Please ask a moderator to grant it. The game itself goes on.
blocked-thread = I cannot post your table in { $place }, since I am not in that private thread. Mention me there to add me. The game itself goes on.

## The end

winners =
    { $count ->
        [one] 🏆 { $names } **wins the match**
       *[other] 🏆 { $names } **share the win**
    }
match-place =
    Place { $place }: { $name }, { $score ->
        [one] { $score } point
       *[other] { $score } points
    }{ $handicap ->
        [0] {""}
       *[other] , in a seat that was { $handicap } down
    }
match-points =
    { $name }: { $score ->
        [one] { $score } point
       *[other] { $score } points
    }
match-stopped = {""}**The players agreed to stop here.**
match-deserted = {""}**The match has ended, since nobody plays on.**
match-closed =
    {""}**The match was closed before its end**, and is not rated. { $hands ->
        [yes] What was played to its end counts in the highscores.
       *[no] It counts only against anyone who had given up.
    }
match-given-up = Whoever gives up, or has a computer play for them, comes after the others.
match-given-up-early = Giving up before real play is a loss, but nobody gains by it.
match-seed = The seed behind the lobby's seal: `{ $seed }`
match-ratings = Ratings: { $ratings }
column-total =
    { $deals ->
        [one] Score
       *[other] Total
    }
verdict-headline =
    { $count ->
        [0] The match is over
        [one] { $names } wins
       *[other] { $names } win
    }
verdict-own =
    You score **{ $points }**{ $first ->
        [yes] .
       *[no] , and now have { $total }.
    }
verdict-final = Final result
verdict-place = Your place: **{ $place }** of { $places }
verdict-rating = Rating { $rating }
verdict-exit =
    { $removed ->
        [yes] removed
       *[no] gave up
    }
button-result-replay = Animated replay
button-result-verify = Check the shuffle
button-result-record = Record
result-how = To share: `{ $room }replay animate` · To check the shuffle: `{ $room }verify`
rematch-asked =
    { $name } **wants a rematch.** { $buttons ->
        [yes] Press **Ready** to play.
       *[no] Type `{ $cmd }ready` to play, or `{ $cmd }leave`.
    }
rematch-offer =
    { $ready ->
        [yes] You are ready for a rematch, and I have asked the others.
       *[no] **A rematch?** Press **Ready** to play.
    }
rematch-seal = The next shuffle is sealed: { $hash }
match-record = The record of the match, with the proof of its shuffle
finished-how =
    { $buttons ->
        [yes] Another one?
       *[no] Type `{ $cmd }rematch` for another one.
    }
closed =
    { $why ->
        [idle] Nothing happened here for too long.
        [deserted] Everyone has left.
        [over] The match is over.
       *[by-hand] The table was closed.
    } `{ $gamecmd }create` opens a new table.
