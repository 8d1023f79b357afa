## What was typed

refused-too-long = That is too long; I read up to { $most } characters.
refused-too-long-move = That is longer than any move; I read up to 16 ranks and suits, in up to 120 letters.
refused-unknown-command = I do not know that command or move. `{ $room }help` lists the commands.
refused-near-miss = I do not know that one. Did you mean { $command }?
refused-unknown-option = There is no option “{ $typed }”. The options are { $keys }.
refused-near-option = There is no option “{ $typed }”. Did you mean `{ $key }`?
refused-bad-value =
    { $given ->
        [yes] `{ $key }` cannot be “{ $typed }”; it takes { $allowed }.
       *[no] `{ $key }` needs a value: { $allowed }.
    }
number-range = a number from { $min } to { $max }
range-or = { $range }, or { $value }
one-of = one of { $values }
refused-unplayable = These options cannot be played together: { $reason }.
refused-password-in-the-open = Do not type the password itself. Give just the word `password`, and I will ask for it privately.
refused-unknown-button = That button no longer works. `{ $cmd }hand` and `{ $cmd }table` bring fresh ones.
refused-old-reply = That answers a message too old for me to know, so I have neither played it nor passed it on. Send a move by itself, or use `{ $room }whisper`.
refused-no-polls = There are no polls here.
refused-no-panels = Here, hands can only come in a private chat.
refused-unknown-word = “{ $word }” is no card in this game. Write cards like `q`, `10h` or `queen of hearts`.
refused-no-cards = Say which cards, for example `q` or `10h`.
refused-twice = You named { $card } twice.
refused-too-few =
    You cannot play { $cards }: you hold { $held ->
        [0] no { $rank }
        [one] only one { $rank }
       *[other] only { $held } of that rank
    }.
refused-ambiguous = That could mean more than one move. Which of these do you want: { $readings }?

refused-ignored = That came too early or too late, so it does not count.

## Rule sets

refused-no-house-rules = That game has no rule sets.
refused-no-such-rule-set = There is no rule set “{ $typed }”. The sets here are { $known }.
refused-bad-rule-set = That rule set is not saved. Line { $line }: { $cause }
refused-no-such-rule = That set has no rule “{ $typed }”. Its rules are { $known }.
refused-rule-switch = The set stays as it is: { $cause }
refused-bad-rule-set-name = Give the set a short name of letters, digits and hyphens, such as `friday`.
refused-rule-set-built-in = That name belongs to a built-in set, which cannot be changed.
refused-rule-set-of-another = Someone else saved that set. Only they or a moderator can change it.
refused-too-many-rule-sets = There are { $most } rule sets here already, which is the most. Delete one first.

## Finding a table

refused-no-table-here = There is no table here. `{ $gamecmd }create` opens one, and `{ $cmd }join` with a code joins one elsewhere.
refused-no-such-code = No table has that code. You find it in the table's lobby.
refused-not-seated = You are not at a table. `{ $gamecmd }create` opens one.
refused-not-at-this-table = You have no seat at this table. `{ $cmd }join` takes one before a match, and `{ $gamecmd }create` opens your own.
refused-other-table-here = This place belongs to another table. Give that command at your own, or in our private chat.
refused-closed = That table has closed. `{ $gamecmd }create` opens a new one.
refused-suspended = That table ran into a fault of mine. It is saved and waits for the bot's next start; meanwhile you are free to play elsewhere.
refused-seated-elsewhere = You already sit at a fast table with other people. `{ $match }turns` shows it. Beside it you can play alone, or with a clock of an hour or more.
refused-others-play-elsewhere = Someone here is playing at another fast table just now. Try again later, or play with a clock of an hour or more.
refused-not-solo = Only a game against computers can be put aside.
refused-place-taken = There is already a table here. Join it with `{ $cmd }join`, or use another channel.
refused-permissions =
    I cannot run a table here without { $count ->
        [one] the permission
       *[other] the permissions
    } { $names }. Please ask a moderator, or use another channel.
not-in-thread = This thread is private, and I am not in it. Mention me here to add me, then try again.
not-in-server = This server has my commands, but I am no member of it, so I cannot show a table here. Someone who manages the server can add me: { $link }

## Permissions, which come with their English names

permission-view-channel = { $given }
permission-send-messages = { $given }
permission-send-messages-in-threads = { $given }
permission-attach-files = { $given }

## Sitting down

refused-full = All seats are taken.
refused-waiting = You are waiting for a seat. `{ $cmd }leave` gives that up.
refused-kicked = You were removed from this table, and cannot return to it.
refused-away = A computer holds your seat. `{ $cmd }back` takes it back.
refused-password-awaited = The host is still choosing a password. Try again in a moment.
refused-password-needed = The password has just changed. Please join again.
refused-wrong-password =
    { $buttons ->
        [yes] That is not the password. Press the button to try again.
       *[no] That is not the password. Join once more to try again.
    }
refused-old-lobby = That button is from an earlier match. `{ $cmd }table` shows the table as it is now.

## The stage

refused-not-started = The match has not begun. It does when everyone is ready: `{ $cmd }ready`, or `{ $cmd }start` for the host.
refused-already-started = This match has already begun.
refused-match-over = This match is over. `{ $cmd }rematch` plays another.
refused-not-finished = This match is still going on.
refused-paused = The match is paused. Whoever paused it can go on with `{ $manage }resume`; after five minutes, any player can.
refused-not-paused = The match is not paused.
refused-race-goes-on = A race is one deal, so it ends when it is won or someone resigns.

## Running a table

refused-host-only = Only the table's host can do that.
refused-host-or-moderator-only = Only the table's host can do that, or a moderator of the channel where it was opened.
refused-too-many-people = { $people } people sit here, so it takes at least as many seats.
refused-no-such-sitter = Nobody of that name sits at this table. A seat number works too.
refused-several-sitters = More than one name begins like that. Use the seat number.
refused-computer-stays = A computer cannot be removed during a match.
refused-removal-takes-all = In a rated match, a player is removed only by a moderator who is not playing, or by all the other players if they are at least two.
refused-nobody-waits = They are not waiting for a seat here.
refused-no-more-seats = This game has no more seats. `{ $manage }switch` changes to one that has.
refused-no-larger-game = This table plays { $game }, and there is no larger game to switch to.
refused-switches-only-to = This table can only switch to { $game }.
refused-nobody-asks = Nobody is waiting for a seat any more. `{ $manage }switch` switches all the same.
refused-not-attached = That table is not shown here.
refused-home-stays = The table was opened here, so it stays. `{ $manage }close` closes it.
refused-others-play-here = Someone plays from here, so the table stays until the match is over.

## Limits and faults

refused-too-fast = That was too much at once. Wait a second and try again.
refused-too-many-tables = This server has as many tables as I may run for it. Join one, or wait until one ends.
refused-too-slow = My account may send only so many messages. With one more table, every turn here would wait about { $seconds } s. Try again when a table has finished, or ask whoever runs me to lift my rate limit.
refused-too-many-unfinished = You have { $most } slow or solo tables, which is the most. `{ $match }turns` lists them, so that you can finish or close one.
refused-busy = I am too busy just now, and nothing was changed. Please try again in a moment.
refused-fault = Something went wrong on my side. Your game is safe; please try again.
refused-too-often =
    { $guess ->
        [yes] That was too many wrong codes or passwords.
       *[no] That is more talk than I carry at once.
    } Try again in { $seconds } s.
refused-too-many-opened = You have opened several tables in a short time. Try again in { $seconds } s.
refused-too-many-reports = You have sent several reports in a short time. Try again in { $seconds } s.
refused-too-many-places = That table is shown in as many places as it can be.
refused-other-platform = You sat down at that table on { $platform }. Play there, or leave it.
refused-shown-here = That table is shown here already.

## Who may play where

refused-not-served =
    { $direct ->
        [yes] I play only with people from certain servers. If you are in one of them, give me any command there first.
       *[no] Whoever runs me has limited me to other servers.
    }
refused-banned-here = A moderator has banned you from the tables and chats here.
refused-banned-there = A moderator has banned you from the tables of that server.
refused-outsider = That table is only for people in its own server.
refused-no-games-here = The moderators do not allow games in this channel.
refused-moderator-only = Only a moderator can do that, in their server or room. Your own choices are under `{ $room }settings`.
refused-too-many-channels = That is more channels than I keep a list of. `{ $mod }games only` or `everywhere` starts afresh.
refused-list-full = That list is full. Take something off it first.
refused-bad-period = Name a period as `month`, `year`, `2026-11` or `2026`.
refused-nothing-to-post = That list is empty, so I have not posted it.
refused-post-in-direct = Nobody else would see it here. Ask in a channel or a room.
refused-may-not-write = I post for you only where I know that you may write.
refused-no-last-options = I have no earlier options of yours for this game that can be had here.
refused-bad-defaults = Name a game and its options, such as `sheepshead crack no-pick=doubler`, or `sheepshead none`.

## People and talk

refused-no-such-player = I know no player by that name. `{ $room }players` lists some, each with a #tag that always works.
refused-several-players = More than one player has that name: { $names }. Use the #tag.
refused-yourself = That is you.
refused-no-speech = There was nothing to say. Put your words after the command.
refused-talk-in-race = Talk would move the field, so it has to wait until the game is over or paused.
refused-whisper-in-the-open = Everyone here can read that, so I have not passed it on. Whisper in your private chat with me.
refused-no-whispers = { $name } takes no whispers from you.
refused-no-whisperer = Nobody has whispered to you lately.
refused-too-many-blocks = You block as many players as I keep a list of. `{ $room }settings` can turn whispers off.
refused-bad-name = A name has 2 to { $most } letters, and no # or @.
refused-name-taken = Another player has that name, or one that looks like it.
refused-seated =
    { $own ->
        [yes] You have a seat at a table, and this has to wait until its match is over or it is closed.
       *[no] Your other account has a seat at a table, and this has to wait until its match is over or it is closed.
    }
refused-forget-seated = You sit at a table. Leave it first, with `{ $cmd }leave`. `{ $match }turns` lists your tables.
refused-link-in-the-open = Everyone here can read that code, so it no longer works. Get a new one, and enter it in your private chat with me.
refused-no-such-link = No link has that code. A code works once, for ten minutes.
refused-link-same-platform = A player has one account on each platform. Enter the code on the other one.
refused-no-link-waits = No link is waiting for you. `{ $room }link` starts one.
refused-not-linked = This account is not linked to another.

## Matches

refused-no-such-match = You have no such match. `{ $room }history` lists yours, with their numbers.
refused-no-replay = That match cannot be stepped through. Its record can still be exported.
