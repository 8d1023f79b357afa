### Premoves.

command-premove = Choose a move before your turn: `premove pass`, `premove qc`, `premove skip` or `premove off`
button-premove = Premove
button-premove-off = Take all back
premove-tip = Between turns, `premove` lets you choose ahead.
premove-none = You have no premove. One that you choose is made when your turn comes, and nobody else sees it.
premove-nothing =
    { $asked ->
        [yes] Premoves are chosen between your turns.
       *[no] There is nothing to choose ahead just now.
    }
premove-set = **Premove:** { $premoves }.
premove-due = I make your premove in a moment: { $premove }.
premove-lapsed = Your premove ({ $premove }) has lapsed.
premove-how-off = `premove off` takes it back.

refused-premove-race = A race has no premoves.
refused-premove-your-turn = It is your turn now, so make the move itself. Nothing was played.
refused-premove-stale = That button was for an earlier trick, so nothing was chosen.
refused-premove-not-open = That cannot be chosen ahead now.

## Sheepshead

sheepshead-premove =
    { $case ->
        [pick] pass
        [window] say no to every doubling in this hand
        [lead] lead { $card }
        [suit] { $card } on a lead of { $suit }
       *[any] play { $card }
    }
sheepshead-premove-button-decline = No doubling
sheepshead-premove-button-lead = Lead { $card }
sheepshead-premove-how-pass =
    { $buttons ->
        [yes] **Pass** leaves the blind when it comes to you.
       *[no] `premove pass` leaves the blind when it comes to you.
    }
sheepshead-premove-how-decline =
    { $buttons ->
        [yes] **No doubling** declines every blitz and crack in this hand.
       *[no] `premove decline` declines every blitz and crack in this hand.
    }
sheepshead-premove-how-card =
    { $buttons ->
        [yes] Choose your card for this trick.
       *[no] `premove { $card }` plays that card in this trick.
    }
sheepshead-premove-how-follow =
    { $buttons ->
        [yes] For your next trick, choose up to one card in each suit. It is played if its suit is led.
       *[no] `premove follow { $example }` names a card for each suit. In your next trick it is played if its suit is led.
    }
sheepshead-premove-how-lead =
    { $buttons ->
        [yes] **Lead** is played if the next lead is yours.
       *[no] `premove lead { $card }` is played if the next lead is yours.
    }

## Bettler and President

climbing-premove =
    { $skips ->
        [yes] skip the rest of this trick
       *[no] play { $cards }
    }
climbing-premove-button-skip = Skip this trick
climbing-premove-how-skip =
    { $buttons ->
        [yes] **Skip this trick** skips each of your turns until the trick is taken.
       *[no] `premove skip` skips each of your turns until the trick is taken.
    }
climbing-premove-how-play =
    { $buttons ->
        [yes] Cards that you choose are played on your next turn, if they are still legal. They come before a skip.
       *[no] `premove { $example }` plays that on your next turn, if it is still legal. It comes before a skip.
    }
