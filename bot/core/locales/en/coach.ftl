## Hints

hint = 💡 **{ $choice }**{ $explained ->
        [yes] {" "}– { $why }
       *[no] {""}
    }
hint-how = `{ $cmd }hint more` compares the moves.
button-hint-more = Other moves
value-more = with the other moves

## The other moves, and the hidden cards

coach-goal =
    { $goal ->
        [win] to win
        [not-last] not to be last
       *[place]
            { $place ->
                [1] to go out first
                [2] to go out second
                [3] to go out third
               *[other] to go out in place { $place }
            }
    }
coach-moves = **Your chance { coach-goal }, and the points to expect**
coach-move = { $choice } · { $chance }% · { $value }
coach-insights = **What I have worked out**
coach-loss =
    That cost about { $cost } points.{ $fell ->
        [yes] {" "}Your chance { coach-goal } fell from { $from }% to { $to }%.
       *[no] {""}
    }

## Reviews

command-review = See your accuracy, your luck and your costliest moves in a match
argument-number = Its number in your history, and that of a mistake: 2, or 2 1
button-review = Review my play
button-mistake = Mistake { $number }
button-next-mistake = Next mistake
button-all-hands = All hands
button-overview = Overview
review =
    {""}**{ $game } of { $date }.** { $judged ->
        [0] You had no choice to make.
       *[other]
            {""}**Accuracy { $accuracy }%.**
            I judged { $judged ->
                [one] your one decision
               *[other] { $judged } of your decisions
            }, knowing only what you knew, and found { $mistakes ->
                [0] no mistake
                [one] one mistake
               *[other] { $mistakes } mistakes
            }.
    }
review-luck =
    { $unfinished ->
        [yes] {""}**When play stopped, you could expect { $score }**
       *[no] {""}**You scored { $score }**
    }{ $part ->
        [one] {" "}in deal { $first }
        [some] {" "}in deals { $first } to { $last }
       *[all] {""}
    }{ $has_par ->
        [yes] , where equal players average { $par }
       *[no] {""}
    }.
    The cards you were dealt: { $cards }
    Luck, and how the others played: { $luck }
    Your mistakes: { $skill }
review-worst =
    { $count ->
        [one] **The mistake**
       *[other] **What cost most**
    }
review-line = { $number }. { $standing }: { $made }, where **{ $better }** was { $cost } better
review-how = `{ $room }review { $number } 1` shows the first, and why.
review-plot = Your score to expect
review-plot-accuracy = Accuracy { $accuracy }%
review-plot-score = Score
review-plot-luck = Cards and luck
review-plot-mistakes = Mistakes
review-plot-start = Start
review-plot-end = End
review-mistake = **Mistake { $number } of { $count }** · { $standing }
review-trick = On the table: { $trick }.
review-made = ❌ You chose **{ $made }**. { $loss }
review-better = ✅ Better: **{ $choice }** – { $why }
review-mistake-how =
    `{ $room }retry { $number } { $step }` lets you try again from here.{ $next ->
        [0] {""}
       *[other] {" "}`{ $room }review { $number } { $next }` shows the next.
    }
refused-no-review-of-race = A race has no decisions to review.
refused-too-much-coaching = Give me a moment to think, and ask again in { $seconds } s.
refused-too-many-reviews = A review takes some thought. Ask for the next in { $seconds } s.

## Trying again

command-retry = Play a deal on from a step at which you had a choice: `retry 1 15`
button-retry = Try again
retry = **Another try** · { $standing } · it counts for nothing
retry-good = ✅ **{ $choice }** – { $why }
retry-mistake = ❌ **{ $choice }**. Better: **{ $better }** – { $why }
retry-result = **This time you scored { $now }.** In the match it was { $then }.
retry-over = `{ $room }review` goes back to your latest match.
refused-no-decision-there = You chose no move at that step. A mistake's page in `{ $room }review` leads to one.
refused-old-retry = That button is from an earlier try.
refused-retry-or-table = That move would fit the deal that you were trying again, which is now over. If it is for your table, type it again.
retry-table-waits = That was for your other try. A table is waiting for you too: `{ $match }turns` ends the try and shows it.
refused-retry-at-table = What you type now is for your table, so another try has to wait until that match is over.

## Asking why in a replay

button-why = Why?
replay-why = 💡 **{ $choice }**, as I would put it to { $name }: { $why }
replay-how-why = `{ $room }replay { $number } { $step } why` explains the last move.
replay-no-why = I explain only your own moves and those of computers, at the step after each.

## How someone plays

button-accuracy = Accuracy
stats-play = **{ $game }, in the latest matches**
stats-accuracy =
    Accuracy { $now }% in { $count ->
        [one] 1 review
       *[other] { $count } reviews
    }{ $compared ->
        [yes] , and { $before }% before
       *[no] {""}
    }
stats-picks = Picks { $share }% of the time, asked { $asked }×
stats-no-accuracy = `{ $room }review` after a match measures your accuracy.
stats-how =
    { $own ->
        [yes] `{ $room }stats accuracy` has how you play.
       *[no] `{ $room }stats NAME accuracy` has how they play.
    }
stats-plot-accuracy = Accuracy over time
