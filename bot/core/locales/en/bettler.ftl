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
