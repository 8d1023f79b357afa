### Playing at several tables.

command-turns = Your tables, the most urgent first

turns = **Your tables**
turns-none = You have no table just now. `{ $match }seek` finds you opponents, and `{ $gamecmd }create` opens a table.
turns-how =
    { $buttons ->
        [yes] {""}
       *[no] Type a code to get that hand again.
    }
turns-offers =
    You have { $count ->
        [one] an open challenge or seek
       *[other] { $count } open challenges or seeks
    }{ $buttons ->
        [yes] .
       *[no] : `{ $match }offers`.
    }
button-offers = Challenges and seeks
turns-link = To the hand
turns-yours = **your turn**
turns-until = **your turn**, which ends { $when }
turns-in = in { $span }
turns-held = a computer holds your seat
turns-not-ready = you are not ready yet
turns-others = the others are playing
turns-paused = paused
turns-lobby = waiting to begin
turns-aside = put aside
turns-over = finished

which-table = **Which table is that for?**
which-table-more = For any other, `{ $match }turns` has its code, to type before your command.
which-table-how =
    { $buttons ->
        [yes]
            { $direct ->
                [yes] Next time, you can reply to the table’s message.
               *[no] {""}
            }
       *[no] Type its code, such as { $example }. Next time, reply to the table’s message, or put its code first.
    }
refused-no-table-waits = None of your tables is waiting for you. `{ $match }turns` lists them.
lesson-table-waits = That was for the lesson. A table is waiting for you too: `{ $match }turns` ends the lesson and shows it.
