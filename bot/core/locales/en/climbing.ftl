## The table and the hand, in Bettler and President

climbing-heading = Round { $round } of { $rounds }
climbing-role =
    { $role ->
        [president] President
        [vice-president] Vice-President
        [vice-beggar] Vice-Beggar
        [beggar] Beggar
       *[citizen] Citizen
    }
climbing-note-out =
    Out { $place ->
        [1] 1st
        [2] 2nd
        [3] 3rd
       *[other] { $place }th
    }
climbing-note-skipped = Skipped
climbing-note-passed-over = Lost turn
climbing-reversed = Revolution: low beats high
climbing-skip = Skip
climbing-button-give = Give { $cards }
climbing-button-choose = Choose { $missing } to give
climbing-how-give = Type them, such as `{ $example }`.

climbing-traded =
    { $president } and { $beggar } trade { $count ->
        [one] a card
       *[other] two cards
    }
climbing-played = { $name } plays { $cards }
climbing-skipped = { $name } skips
climbing-lost-turn = The equal rank costs { $name } a turn
climbing-revolution =
    { $reversed ->
        [yes] Revolution! The ranks are reversed
       *[no] The ranks are back in their usual order
    }
climbing-trick-won = { $name } takes the trick
climbing-went-out =
    { $name } is out { $place ->
        [1] first
        [2] second
        [3] third
        [4] fourth
        [5] fifth
        [6] sixth
       *[7] seventh
    }

climbing-status =
    { $task ->
        [break] The round is over. The next deal is coming.
        [over] The match is over.
        [give] { $name } chooses a card for the Beggar.
        [give-two] { $name } chooses two cards for the Beggar.
        [give-vice] { $name } chooses a card for the Vice-Beggar.
        [give-both] { $name } and { $second } choose what to give back.
        [match] { $name } to match or beat { $top }, or skip.
        [first] { $name } has 3♣ and leads.
        [lead] { $name } leads.
       *[beat] { $name } to beat { $top }, or skip.
    }
climbing-status-you =
    { $task ->
        [give] **Your turn:** give any one card to the Beggar.
        [give-two] **Your turn:** give any two cards to the Beggar.
        [give-vice] **Your turn:** give any one card to the Vice-Beggar.
        [match] **Your turn:** match or beat { $top }, or skip.
        [first] **Your lead,** since you have 3♣: play one to four cards of any one rank.
        [lead] **Your lead:** play one to four cards of one rank.
        [stuck] **Your turn:** you cannot beat { $top }, so skip.
       *[beat] **Your turn:** beat { $top }, or skip.
    }
climbing-status-reversed = Revolution: low beats high.
climbing-caption =
    { $task ->
        [break] Round over
        [over] Match over
        [give] The President gives a card
        [give-two] The President gives two cards
        [give-vice] The Vice-President gives a card
        [give-both] Cards are given back
        [match] To match or beat: { $top }
        [lead]
            { $won ->
                [yes] Trick taken, new lead
               *[no] Waiting for the lead
            }
       *[beat] To beat: { $top }
    }
climbing-caption-you =
    { $task ->
        [give] Give one card back
        [give-two] Give two cards back
        [give-vice] Give one card back
        [match] Your turn: match or beat { $top }
        [lead] Your lead: play any set
        [stuck] You cannot beat { $top }
       *[beat] Your turn: beat { $top }
    }

climbing-your-cards =
    { $count ->
        [0] You have no cards left.
       *[other] Your cards: { $cards }
    }
climbing-trade-president =
    { $done ->
        [yes] You got { $tribute } from { $name } and gave back { $returned }.
       *[no] You got { $tribute } from { $name }.
    }
climbing-trade-beggar =
    { $done ->
        [yes] Your { $tribute } went to { $name }, who gave back { $returned }.
       *[no] Your { $tribute } went to { $name }.
    }

climbing-result = **Round { $round } of { $rounds } is over**
climbing-result-president = { $name } is **President**
climbing-result-beggar = { $name } is the Beggar
climbing-result-seat = { $role }: { $name } +{ $points }, now { $total }

## Broken rules

climbing-refused-no-round = The next round has not been dealt yet.
climbing-refused-not-your-turn = It is not your turn: { $name } is next.
climbing-refused-already-out = You are out of cards for this round.
climbing-refused-locked = You have skipped, and at this table a skip lasts for the whole trick.
climbing-refused-must-give = The trade comes first: give back as many cards as you got.
climbing-refused-nothing-to-give = You have nothing to give back. That is for those who get cards before a round.
climbing-refused-give-count =
    Give back as many cards as you got: { $count ->
        [one] one
       *[other] two, in one move
    }.
climbing-refused-leader-must-play = You lead, and the leader may not skip.
climbing-refused-not-held = You do not hold { $cards }.
climbing-refused-mixed-ranks = The cards you play together must all have the same rank.
climbing-refused-joker-alone = A joker is played alone. By itself it beats any number of cards.
climbing-refused-wrong-count =
    You must play the same number of cards: { $top } takes exactly { $count ->
        [one] one card
       *[other] { $count } cards
    }.
climbing-refused-equal-rank = The same rank does not beat { $top }; it takes a higher one.
climbing-refused-lower-rank = That is lower than { $top }; it takes a higher rank.
climbing-refused-not-even-equal = That is lower than { $top }; it takes the same rank or a higher one.
climbing-refused-reversed = In a revolution it takes a lower rank to beat { $top }. The 3 is the best, and the 2 the worst.
