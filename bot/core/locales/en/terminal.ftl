## The full-screen terminal: buttons, and keys. All keys have to fit one line.

terminal-continue = Continue
terminal-close = Close
terminal-quit = Quit
terminal-show-cards = Show my cards
terminal-next-card = Read it now
terminal-choose = Choose
terminal-scroll = Scroll
terminal-hint = Hint
terminal-help = Help
terminal-type-here = Type a move or command
terminal-working = One moment …
terminal-more = more
terminal-log = So far

## The table

terminal-trump = Trump
terminal-received = New
terminal-cards =
    { $count ->
        [one] 1 card
       *[other] { $count } cards
    }
terminal-tricks =
    { $count ->
        [one] 1 trick
       *[other] { $count } tricks
    }
terminal-score = score { $score }
terminal-in-seconds = in { $seconds } s

## Explanations

terminal-too-small = {""}**This window is too small.** The game waits until it has { $columns } columns and { $rows } rows. Ctrl-C quits.
terminal-keys =
    {""}**Keys**
    `← → ↑ ↓` choose a card or a button, and `Enter` takes it. So does a click.
    `Tab` gives a hint, `?` this help, and `PgUp` the moves and results so far.
    `Esc` closes a page, and `Ctrl-C` or `quit` stops.
    You can also type any move or command. `rules` explains the game.
terminal-sharing = What you type counts for the player whose cards are shown. Out of turn, Player 2 can type `@2 leave` and `@2 back`. In a race Player 1 has the keys, and Player 2 the mouse, or `@2` before a move.
terminal-in-lesson = Answer with one of the buttons below, or leave the lesson with `Esc`.
terminal-saved = Saved in { $file }. `bettler replay` checks its deals.
