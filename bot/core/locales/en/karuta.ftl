karuta-title = American Karuta
karuta-about = American Karuta: race to find the card that is read

karuta-rules =
    {""}**How to play American Karuta**
    Each of two players has a side of face-up cards. The narrator has a second deck and reads one card at a time. Find it first, on either side. Whoever empties their own side wins.

    {""}**Your own card** leaves the field when you are first.
    {""}**A steal:** be first on the other side, and you also send one of your cards across.
    {""}**A dead card** is not on the field. Keep still.
    {""}**A fault** is a claim of any other card. Your opponent then sends you one of theirs. You may go on looking.

    The sender has 15 seconds to choose the card. Times are taken from the moment the card was shown to you; within 0.05 s it is a tie, which goes to the card's owner. Your own connection still counts.

    { $buttons ->
        [yes] To claim a card, press it. To send one, press it while your side is green.
       *[no] To claim a card, type its position, such as `b2`. To send one, type `send b2`. `{ $cmd }resign` gives up.
    }

## Commands and options

karuta-command-claim = Claim the card at a position
karuta-command-send = Send one of your cards across
karuta-command-resign = Give up the game
karuta-command-hand = Post the field anew, before the next card
karuta-argument-position = For example: b2
karuta-option-cards = Cards a side
karuta-option-cards-help = How many cards each side is dealt
karuta-option-countdown = Countdown in seconds
karuta-option-countdown-help = Seconds before each card is read
karuta-option-quick = Quick game
karuta-option-quick-help = The narrator has only a few dead cards
karuta-button-quick =
    { $quick ->
        [yes] Full game
       *[no] Quick game
    }
karuta-offer-quick = For a quick game with few dead cards, the host { $buttons ->
        [yes] presses **Quick game**.
       *[no] types `{ $manage }options quick=on`.
    }
karuta-resign = Resign

## The narrator. Between the buttons, each of these has to fit one line on a phone.

karuta-standing = in play
karuta-how = Press the card that the narrator reads, on either side; if it is not there, keep still. When your side turns green, press a card to send it across. Empty your side to win.
karuta-how-claim = When a card is read, type its position, such as `b2`. If it is not there, type nothing.
karuta-how-send = Type `send` and a position on your side, such as `send { $position }`.
karuta-how-type = Name a card by its position: `b2` claims it, and `send b2` sends it.
karuta-heading =
    { $readings ->
        [0] { $deck } cards to read
       *[other] Reading { $readings } · { $deck } to come
    }
karuta-in = in { $seconds } s
karuta-study = **Study!** First card { $when }
karuta-next = Next card { $when }
karuta-find = 👉 **{ $card }** ({ $name })
karuta-card =
    { $rank ->
        [A] ace
        [K] king
        [Q] queen
        [J] jack
       *[other] { $number }
    } of { $suit ->
        [0] clubs
        [1] diamonds
        [2] hearts
       *[3] spades
    }
karuta-hands-off = Hands off: a card is to be sent
karuta-sending =
    { $name }: **send { $count ->
        [one] 1 card
       *[other] { $count } cards
    }** { $when }
karuta-sending-both = **Both send** { $when }
karuta-over = { $name } wins
karuta-taken =
    { $how ->
        [steal] { $name } steals { $card }
        [tie] A tie: { $name } owns { $card }
       *[own] { $name } takes { $card }
    }
karuta-dead = { $card } was a dead card
karuta-void =
    { $card } is void: { $why ->
        [cut] interrupted
        [undelivered] not shown in time
       *[unfound] nobody found it
    }
karuta-fault =
    { $found ->
        [yes] ❌
       *[no] ❌ fault
    }
karuta-sent = { $name } sends { $card } to { $position }
karuta-sent-short = Sent across: { $cards }

## The field

karuta-counts = { $left } left · { $acquired } acquired · { $stolen } stolen
karuta-side =
    { $held ->
        [yes] { $name } (🤖 plays)
       *[no] { $name }
    }
karuta-side-more = More cards of { $name }
karuta-listed = { $name } has { $cards }
karuta-left = left
karuta-acquired = acquired
karuta-stolen = stolen
karuta-deck = { $deck } to read
karuta-picture-heading =
    { $readings ->
        [0] Karuta
       *[other] Reading { $readings }
    }
karuta-caption =
    { $task ->
        [study] Study the field
        [find] Find this card
        [send] A card is to be sent
        [over] Game over
       *[wait] Get ready
    }

## The result

karuta-result = **The game is over** after { $readings } readings
karuta-result-resigned = { $name } **has resigned**
karuta-result-seat =
    { $name }: { $counts } · { $faults ->
        [one] 1 fault
       *[other] { $faults } faults
    }
karuta-column-median = Median
karuta-column-faults = Faults
karuta-column-taken = Taken
karuta-column-left = Left
karuta-result-times = ⏱ median { $median }, best { $best }

## Broken rules

karuta-refused-no-game = No game is in play.
karuta-refused-no-claim = That claim does not count.
karuta-refused-nothing-to-send = You have no card to send.
karuta-refused-send-not-open = Wait a moment: sending has not opened yet.
karuta-refused-not-your-side = { $position } is on the other side; send one of your own.
karuta-refused-gap = No card lies at { $position }.
