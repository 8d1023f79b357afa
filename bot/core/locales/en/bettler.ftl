bettler-title = Bettler
bettler-about = Bettler: be the first to get rid of your cards

bettler-rules =
    {""}**How to play Bettler**
    Three or four players share 36 cards. From low to high they run 6 7 8 9 10 J Q K A, and suits do not matter. Be the first to get rid of yours.

    {""}**A trick.** Whoever leads puts down one to four cards of one rank. Going round, each player either puts down the same number of a higher rank, or skips. Two 8s are beaten by two queens, but not by two 8s, one ace or three 10s. You may split a set, skip when you could play, and come back in after skipping.
    When all others have skipped, or as soon as aces fall, the last to play takes the trick and leads.

    {""}**A round** ends when only one player has cards. The first one out becomes President and scores 2. The one left over becomes Beggar and scores 0. The others are Citizens and score 1.

    {""}**The trade.** In later rounds the Beggar hands their highest card to the President, who gives back any card. Then the Beggar leads.

    {""}**The match** is won by the highest total after three rounds.

    { $buttons ->
        [yes] To move, press a button under your hand, or type `qq`, `10h` or `skip`{ $scenes ->
            [yes] {"."}
           *[no] {" "}in our DM.
        }
       *[no] To move, type the ranks, such as `qq` or `10`, or `skip`.
    }

## Commands and options

bettler-command-play = Play one to four cards of one rank
bettler-command-skip = Let this turn go by
bettler-command-give = As President, give a card back to the Beggar
bettler-argument-cards = For example: qq, 10 10, or 7h
bettler-argument-card = For example: 6, or 6c
bettler-option-rounds = Rounds
bettler-option-rounds-help = How many rounds; only three-round matches count for the highscore
bettler-option-skip-locks = Skip locks
bettler-option-skip-locks-help = Whoever skips stays out for the rest of the trick

## The table and the hand

bettler-heading = Round { $round } of { $rounds }
bettler-role =
    { $role ->
        [president] President
        [beggar] Beggar
       *[citizen] Citizen
    }
bettler-note-out =
    Out { $place ->
        [1] 1st
        [2] 2nd
       *[3] 3rd
    }
bettler-note-skipped = Skipped
bettler-skip = Skip
bettler-button-give = Give { $rank }

bettler-traded = { $president } and { $beggar } trade a card
bettler-played = { $name } plays { $cards }
bettler-skipped = { $name } skips
bettler-trick-won = { $name } takes the trick
bettler-went-out =
    { $name } is out { $place ->
        [1] first
        [2] second
       *[3] third
    }

bettler-status =
    { $task ->
        [break] The round is over. The next deal is coming.
        [over] The match is over.
        [give] { $name } chooses a card for the Beggar.
        [lead] { $name } leads.
       *[beat] { $name } to beat { $top }, or skip.
    }
bettler-status-you =
    { $task ->
        [give] **Your turn:** give any one card to the Beggar.
        [lead] **Your lead:** play one to four cards of one rank.
        [stuck] **Your turn:** you cannot beat { $top }, so skip.
       *[beat] **Your turn:** beat { $top }, or skip.
    }
bettler-caption =
    { $task ->
        [break] Round over
        [over] Match over
        [give] The President gives a card
        [lead]
            { $won ->
                [yes] Trick taken, new lead
               *[no] Waiting for the lead
            }
       *[beat] To beat: { $top }
    }
bettler-caption-you =
    { $task ->
        [give] Give one card back
        [lead] Your lead: play any set
        [stuck] You cannot beat { $top }
       *[beat] Your turn: beat { $top }
    }

bettler-your-cards =
    { $count ->
        [0] You have no cards left.
       *[other] Your cards: { $cards }
    }
bettler-trade-president =
    { $done ->
        [yes] You got { $tribute } from { $name } and gave back { $returned }.
       *[no] You got { $tribute } from { $name }.
    }
bettler-trade-beggar =
    { $done ->
        [yes] Your { $tribute } went to { $name }, who gave back { $returned }.
       *[no] Your { $tribute } went to { $name }.
    }

bettler-result = **Round { $round } of { $rounds } is over**
bettler-result-president = { $name } is **President**
bettler-result-beggar = { $name } is the Beggar
bettler-result-seat = { $role }: { $name } +{ $points }, now { $total }

## Broken rules

bettler-refused-no-round = The next round has not been dealt yet.
bettler-refused-not-your-turn = It is not your turn: { $name } is next.
bettler-refused-already-out = You are out of cards for this round.
bettler-refused-locked = You have skipped, and at this table a skip lasts for the whole trick.
bettler-refused-must-give = As President you first give one card back to the Beggar.
bettler-refused-nothing-to-give = Only the President gives a card, once, before the first lead.
bettler-refused-leader-must-play = You lead, and the leader may not skip.
bettler-refused-not-held = You do not hold { $cards }.
bettler-refused-mixed-ranks = The cards you play together must all have the same rank.
bettler-refused-wrong-count =
    You must play the same number of cards: { $top } takes exactly { $count ->
        [one] one card
       *[other] { $count } cards
    }.
bettler-refused-equal-rank = The same rank does not beat { $top }; it takes a higher one.
bettler-refused-lower-rank = That is lower than { $top }; it takes a higher rank.
