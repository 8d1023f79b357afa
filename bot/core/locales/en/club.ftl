## Commands

command-club-night = Set up a club night in this channel
command-club-league = Set up a league: days for a round, and slow clocks
command-club-join = Sign up, check in, or come in late
command-club-leave = Sign off, or drop out
command-club-standings = The standings of this night, or of the last
command-club-season = Show a season, or set one up
command-club-start = Start the night, or its next round, now
command-club-pause = Pause all tables
command-club-resume = Go on after a pause
command-club-substitute = Give a player’s seat to someone else
command-club-correct = Correct a score, in public
command-club-end = End the night early, or call it off
command-club-organiser = Name someone who may run nights
command-club-zone = Set the club’s time zone
argument-night = The night’s code, if it is elsewhere
argument-club-past-night = The code in its final post, if it is not the latest night
argument-club-start = For example: now, Friday 7pm, every Friday 19:30
argument-club-rounds = How many rounds; 3 if left out
argument-club-length = The time limit of a round, such as 30 min
argument-league-length = The time limit of a round; 7 days if left out
argument-club-hands = How many hands a round has
argument-club-rules = The name of a set of house rules
argument-club-seating = Who sits with whom
argument-club-duplicate = All tables get the same cards
argument-club-name = A name for it
argument-club-out = Who gives up their seat
argument-club-substitute = Who takes it; a computer if left out
argument-club-points = For example: +2 or -4
argument-club-reason = Why, for all to read
argument-club-export = As a CSV file
argument-club-season = Its name; the current one if left out
argument-club-from = To set one up: its first day, such as 2027-01-01
argument-club-to = To set one up: its last day
argument-club-best = Count only so many of each player’s best nights
argument-club-season-game = Count only the nights of this game
argument-club-scoring = What a night is worth
argument-club-remove-season = Remove it, unless it is over
argument-club-remove-organiser = Take the right away again
value-mixed = new opponents each round
value-standing = by standing
value-places = its places
value-points = its points

## The sign-up, and where a night stands

club-title =
    { $league ->
        [yes] { $game } league
       *[no] { $game } night
    }
club-headline = **{ $title }** · { $state }
club-sign-up = sign-up
club-check-in = check-in
club-round = round { $round } of { $rounds }
club-break =
    { $round ->
        [0] about to begin
       *[other] break
    }
club-called-off = called off
club-called-off-why =
    { $had_too_few ->
        [yes] It takes { $fewest } players.
       *[no] {""}
    }
club-no-more-weeks = That makes { $weeks } weeks in a row, so no further one is planned.
club-time =
    { $weekday ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    } { $date } at { $time } ({ $zone })
club-by-its-clocks = local time
club-starts =
    Starts { $when }{ $weekly ->
        [yes] , and then every week.
       *[no] .
    }
club-starts-by-hand = Starts when the organiser says so.
club-format =
    { $game }: { $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    } of { $hands ->
        [one] 1 hand
       *[other] { $hands } hands
    }, with no new hand after { $length }.{ $by_standing ->
        [yes] {" "}Tables go by standing.
       *[no] {""}
    }
club-duplicate = Duplicate: all tables get the same cards, and like seats are compared.
club-signed-up = **Signed up ({ $count }):** { $names }
club-checked-in = **Checked in ({ $count }):** { $names }
club-not-checked-in = **Still to check in ({ $count }):** { $names }
club-and-more = and { $more } more
club-how =
    { $begun ->
        [yes]
            { $buttons ->
                [yes] Late, or back again? Press **Join**.
               *[no] Late, or back again? Type `{ $club }join`. `{ $club }leave` drops out.
            }
       *[no]
            { $buttons ->
                [yes]
                    { $check_in ->
                        [yes] Press **Check in** to get a seat.
                       *[no] Press **Join** to play.
                    } **Start** is for the organiser.
               *[no]
                    Type `{ $club }join` to { $check_in ->
                        [yes] check in and get a seat
                       *[no] play
                    }, or `{ $club }leave`. The organiser can type `{ $club }start`.
            }
    }
club-code =
    On { $platform }: { $slash ->
        [yes] `{ $club }join night:{ $code }`
       *[no] `{ $club }join { $code }`
    }
club-next-round = Round { $round } is dealt { $when }.
club-soon = in a moment
club-paused = **Paused** by the organiser.
club-ending = The hands that are being played are the last.
club-table = Table { $table }
club-table-line =
    { $done ->
        [yes] ✓ { $name }: { $people }
       *[no] { $name }: { $people }
    }
club-tables-done = { $done } of { $count } tables have finished.
club-thread-name = Table { $table } · { $title }
club-table-name = Round { $round }, table { $table }
button-club-check-in = Check in
button-club-standings = Standings
button-club-export = CSV
button-club-end = End it
button-club-end-all = End it, and the weeks to come

## Standings

club-final = final standings
club-after = after round { $round } of { $rounds }
club-line = { $place }. { $name } { $record }
club-record =
    {""}**{ $average }** ({ $points } in { $hands ->
        [one] 1 hand
       *[other] { $hands } hands
    })
club-more-players = `{ $club }standings` has { $more } more.
club-no-scores = No scores yet.
club-order =
    { $duplicate ->
        [yes] By how you did against the others with your cards.
       *[no] By points a hand.
    } Ties go to more points, then to more hands that scored.
club-corrected-mark = * Corrected.
club-short-mark = † Played fewer than half of the hands, so placed behind the rest.
club-column-average = Per hand
club-column-percent = Score
club-column-points = Points
club-column-hands = Hands
club-column-score = Score
club-column-nights = Nights
club-column-wins = Wins
club-won =
    🏆 { $names } { $count ->
        [one] wins.
       *[other] share the win.
    }
club-final-how =
    { $buttons ->
        [yes] {""}
       *[no] `{ $club }standings export` saves them.
    }
club-seed = The night’s code is { $code }, and its seed was { $seed }
club-file = Standings, for a spreadsheet
club-exported = The standings are in `{ $file }`.
club-season-nights =
    { $nights ->
        [one] 1 night
       *[other] { $nights } nights
    }
club-season-record =
    {""}**{ $score }** ({ $nights ->
        [one] 1 night
       *[other] { $nights } nights
    }, { $wins } won)
club-season-days = { $first } to { $last }
club-season-order =
    { $by_points ->
        [yes] A night is worth its points.
       *[no] A night is worth 1, and 1 more for each player behind you.
    }{ $best ->
        [0] {""}
        [one] {" "}Your best night counts.
       *[other] {" "}Your best { $best } count.
    } Ties go to more nights won.
club-other-seasons = Other seasons: { $others }

## News

club-news-reminder = ⏰ **{ $title }** starts { $when }. I will ask you to check in before then.
club-news-check-in =
    ✋ **{ $title }** starts { $when }. { $buttons ->
        [yes] Press **Check in**
       *[no] Type `{ $club }join { $code }`
    } to get a seat.
club-news-seated = **Round { $round }, table { $table }.** No new hand is dealt after { $length }.
club-news-signed-up = You are in for **{ $title }**. Your cards will come here.
club-news-absent =
    You were away at the end of the round, so **{ $title }** goes on without you. { $buttons ->
        [yes] Press **Join**
       *[no] Type `{ $club }join { $code }`
    } to come back.
club-news-busy = A round of **{ $title }** has begun, but you are at another table. Once you are free, you get a computer’s seat or one in the next round.
club-news-paused =
    { $is_paused ->
        [yes] ⏸ { $by } has paused **{ $title }**. All clocks stand still.
       *[no] ▶ { $by } has resumed **{ $title }**.
    }
club-news-substituted =
    { $has_one ->
        [yes] { $by } has put { $substitute } in for { $out }, from the next hand on.
       *[no] { $by } has taken { $out } out of **{ $title }**, from the next hand on.
    }
club-news-corrected = ✏ { $by } has corrected the score of { $name } in **{ $title }** by **{ $points }**. That is now place { $place }.
club-reason = Reason: { $reason }
club-news-ended =
    { $begun ->
        [yes] { $by } has ended **{ $title }** early. The hands so far count.
       *[no] { $by } has called **{ $title }** off.
    }
club-news-over = **{ $title }** is over, and you are in place { $place } of { $places }. `{ $club }standings` has the list.
club-news-table-lost = Table { $table } of **{ $title }** ran into a fault of mine, and its hands of this round do not count. Its players get a seat in the next. An organiser can add points with `{ $club }correct`.
club-news-called-off = **{ $title }** is called off.

## Answers

done-club = Done.
done-club-night = The sign-up is open.
done-club-join =
    { $what ->
        [early] You are signed up for **{ $title }**, which starts { $when }. I will remind you to check in.
        [checked-in] You are checked in. **{ $title }** starts { $when }.
        [late] You are in. You get a computer’s seat at its next hand, or else a seat in the next round.
       *[signed-up] You are signed up for **{ $title }**. Your cards come when it starts.
    }
done-club-back = You have your seat, and your hand is in your DM.
done-club-leave =
    { $begun ->
        [yes] You are out of **{ $title }**. Your points stay, and you can join again.
       *[no] You are no longer signed up for **{ $title }**.
    }
done-club-season-removed = The season { $name } is removed. Its nights stay.
club-end-question =
    { $begun ->
        [yes] End **{ $title }**? Each table finishes its hand, and the standings are final.
       *[no] Call **{ $title }** off?
    }
club-end-how =
    { $buttons ->
        [yes] {""}
       *[no]
            Type `{ $club }end confirm`{ $weekly ->
                [yes] , or `{ $club }end all` to end the weeks to come as well.
               *[no] .
            }
    }
club-organisers =
    { $any ->
        [yes] Beside the moderators, these may run club nights: { $names }
       *[no] Only moderators may run club nights here. They name others with `{ $club }organiser`.
    }
club-organiser-unknown = someone who has yet to play
club-zone = Times here go by { $name }, where it is now { $time }.

## Refusals

refused-club-channel = That works only in a channel or room that I am in.
refused-club-organiser = Only an organiser can do that: a moderator, or someone they have named with `{ $club }organiser`.
refused-club-one-at-a-time = This channel has a night already. Use another channel, or end that one with `{ $club }end`.
refused-club-too-many = A server can have { $most } nights and leagues at a time.
refused-club-game = Name the game: `sheepshead`, `bettler` or `president`.
refused-club-length =
    A round lasts from { $least } to { $most }. { $league ->
        [yes] For shorter ones, use `{ $club }night`.
       *[no] For rounds of days, use `{ $club }league`.
    }
refused-club-clock =
    { $league ->
        [yes] A league needs a clock of an hour or more.
       *[no] A night needs a clock under an hour. For slow clocks, use `{ $club }league`.
    }
refused-club-throws-in = In duplicate no hand can be thrown in, or the tables would get different cards. Play without `misdeal` and `no-pick=doubler`.
refused-club-zone = This club has no time zone yet. A moderator sets it like this: `{ $club }zone Chicago`
refused-club-none = I find no such club night. Give its code, or set one up with `{ $club }night`.
refused-club-several = You are in several nights. Add the code, or ask in its channel.
refused-club-too-often = You have joined several times in a short time. Try again in { $seconds } s.
refused-club-over = That night is over.
refused-club-full = The night is full, with { $most } players.
refused-club-too-slow = Sign-up is full. On { $platform } my account’s rate limit cannot carry one more table: a turn would wait { $seconds } s for its cards. Whoever runs the bot can have that limit lifted.
refused-club-not-in =
    { $is_own ->
        [yes] You are not in this night.
       *[no] They are not in this night.
    }
refused-club-too-few = It takes { $fewest } players who are here, and there are { $count }.
refused-club-not-begun = The night has not begun.
refused-club-round-goes-on = A round is being played. The next one follows by itself.
refused-club-paused =
    { $is_paused ->
        [yes] The night is paused already.
       *[no] The night is not paused.
    }
refused-club-nobody-named = Name one of the night’s players, as the sign-up does or with a mention.
refused-club-substitute-not-in = The substitute has to join the night first.
refused-club-substitute-plays = The substitute has had a seat in this round.
refused-club-correction = Give a player and the points, up to { $most } either way: `{ $club }correct Ann +2`
refused-club-no-score = They have no score yet.
refused-club-corrections = This night has had as many corrections as it can have.
refused-club-no-season =
    { $has_others ->
        [yes] There is no season of that name. `{ $club }season` lists them.
       *[no] There is no season yet. An organiser sets one up: `{ $club }season Spring from 2027-03-01 to 2027-05-31`
    }
refused-club-season = A season needs a first day and a last, at most two years later: `{ $club }season Spring from 2027-03-01 to 2027-05-31`
refused-club-season-over = That season is over, and stays as it is.
refused-time-word = I cannot read { $word } as part of a day or a time. Try `Friday 7pm` or `2027-01-08 19:00`.
refused-time-missing = Add a time, such as `Friday 7pm`, `every Friday 19:30` or `in 2 hours`.
refused-time-half = Is that { $hour } in the morning or in the evening? Write `{ $hour }am`, `{ $hour }pm` or `{ $later }:00`.
refused-time-past = That time has passed.
refused-time-far = That is more than a year away.
refused-date-missing = Give a date, such as `8 Jan` or `2027-01-08`.
refused-date-order = I cannot tell the day from the month there. Write `8 Jan` or `2027-01-08`.
refused-date = There is no such date.
refused-date-weekday = That date is not on that day of the week.
