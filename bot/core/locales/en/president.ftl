president-title = President
president-about = President: get rid of your cards first, with three to eight players and twos high

president-rules =
    {""}**How to play President**
    Three to eight players share 52 cards. From low to high they run 3 4 5 6 7 8 9 10 J Q K A 2, and suits do not matter. Get rid of yours as early as you can.

    {""}**A trick.** The leader puts down one to four cards of one rank. Going round, each player puts down as many of a higher rank, or skips. You may split a set, and come back in after skipping. When all others have skipped, or as soon as 2s fall, the last to play leads.

    {""}**A round** ends when only one player has cards. You score 1 for each player who is out after you. The first is President and the last Beggar; with four or more, those next to them are their Vices.

    {""}**The trade.** Whoever has 3♣ leads the first round. Before later ones the Beggar hands their two best cards to the President (one, among three players), and the Vice-Beggar one to the Vice-President. Each gets as many back. Then the Beggar leads.

    {""}**The match** is won by the highest total after three rounds.

    {""}**House rules** are among the table's options. `jokers` beat anything, even 2s. `equal` lets you match a rank, which can cost the next player a turn. With `revolution`, four of a kind reverses the ranks.

    { $buttons ->
        [yes] To move, press a button under your hand, or type `3 3`, `qq` or `skip`{ $scenes ->
            [yes] {"."}
           *[no] {" "}in our DM.
        }
       *[no] To move, type the ranks, such as `3 3` or `qq`, or `skip`.
    }

## Commands and options

president-command-play = Play one to four cards of one rank, or a joker
president-command-skip = { bettler-command-skip }
president-command-give = As President or Vice-President, give cards back
president-argument-cards = For example: 3 3, qq or 10
president-option-rounds = { bettler-option-rounds }
president-option-rounds-help = How many rounds
president-option-jokers = Jokers
president-option-jokers-help = Two jokers; one alone beats any play and takes the trick
president-option-equal = Equal ranks
president-option-equal-help = Whether a rank may be matched, and whether the next player then loses a turn
president-option-revolution = Revolution
president-option-revolution-help = Four of a kind reverses the ranks, until the next four or the round's end
president-option-skip-locks = { bettler-option-skip-locks }
president-option-skip-locks-help = { bettler-option-skip-locks-help }
president-value-no = not allowed
president-value-yes = allowed
president-value-skips = skip the next player
