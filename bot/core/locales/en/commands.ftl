# A line that starts with ** needs {""} before it, or Fluent takes it for a variant.

## Commands. Discord shows these in its menu, so each is at most 100 characters.

group-room = The card room
group-daily = The daily deal: the same cards for everyone
group-club = Club nights, leagues and seasons
group-match = Find opponents, and keep up with your tables
group-table = Run the table
group-mod = For moderators: games, chat and bans in this server

command-create = Open a table here
command-join = Take a seat here, or by a table's code
command-ready = Say that you are ready
command-start = Fill the free seats with computers and play
command-leave = Leave the table; a computer holds your seat
command-back = Take your seat back
command-rematch = Play again with the same people
command-hand = Show your cards
command-table = Show the table
command-rules = How to play
command-highscores = The best players, here or overall
command-house = List, save, import or switch house rules
command-help = List the commands, or look up a word
command-list = List the tables to join or watch
command-players = Who sits where, and who was active lately
command-watch = Show a table from elsewhere here, without hands
command-whisper = Send one player a private message
command-reply = Answer the last whisper
command-say = Say something to everyone at your table
command-shout = Say something wherever all-chat is on
command-block = Stop hearing from a player, or list those you block
command-unblock = Hear from a player again
command-name = Choose your player name
command-link = Join your accounts on two platforms
command-unlink = Part your accounts; this one keeps the scores
command-settings = Your language, notices, cards and whispers
command-stats = A player's record, rating, accuracy and results by role
command-history = List your matches
command-replay = Step through a match with all hands open, export or animate it
command-verify = Check that a match was dealt fairly
command-privacy = What is stored about you
command-forget = Erase your name, accounts and scores
command-report = Report abuse to the moderators; begin with “operator” to reach whoever runs me
command-policy = Show what is set for this server
command-games = Allow games in this channel, only in it, or everywhere
command-allchat = Show shouts in this channel
command-defaults = Set a game's default options
command-default-hand = Show hands by DM or in the channel, unless a player chooses
command-language = Set the language of this server's tables
command-outsiders = Let people from elsewhere join and watch
command-ban = Ban a player from tables and chats here
command-unban = Lift a ban
command-reports = Read what was reported, or have reports posted here
command-polls = Get each turn as a poll to tap: `polls on` or `polls off`
command-aside = Put your solo game aside
command-options = Show or change the options
command-computer = Add a computer player
command-password = Set or remove the password
command-kick = Remove a player or a watcher
command-admit = Add a seat for a newcomer
command-switch = Switch to a game for more people
command-pause = Pause the match
command-resume = Go on after a pause
command-stop = Agree to end the match early
command-close = Close the table; in a match, resign
command-detach = Stop showing a table from elsewhere here

argument-code = The code shown in the lobby of a table elsewhere
argument-player = A name, a mention or a seat number
argument-changes = For example: seats=3 clock=5m
argument-do = What to do; without it, the rule sets are listed
argument-set = The name of the rule set
argument-rule = For on and off: such as 2, or mauer
argument-choice = Your choice
argument-page = A page number
argument-person = A name, a #tag or a mention
argument-text = What to say
argument-own-name = Your new name, or - for that of your account
argument-link-code = The code that your other account was given
argument-match = Its number in your history. A replay also takes a step, as in 2 15, or 2 export or 2 animate
argument-defaults = For example: sheepshead crack no-pick=doubler, or sheepshead none
argument-reports = here, off, or a page number
argument-public = List the table in other servers too
argument-last = Use the options that you chose last time
argument-period = A month or a year
argument-post = Show the list to the whole channel
argument-name = A name for the table
argument-password = Protect the table; you are asked for the password privately

## Options

option = { $name }: { $value }
option-seats = Seats
option-seats-help = How many play, computers included
option-rules = House rules
option-rules-help = A rule set by its name, such as spitz
option-level = Computers
option-level-help = How well computers play
option-clock = Clock
option-clock-help = Time for a move, until a computer makes it; a solo game has no clock
value-on = on
value-off = off
value-none = none
value-list = list
value-show = show
value-save = save this table's rules
value-export = export
value-import = import
value-delete = delete
value-overall = overall
value-computers = against computers
value-overall-computers = overall, against computers
value-confirm = confirm
value-only = only here
value-everywhere = everywhere
value-auto = automatic
value-en = English
value-de = Deutsch
value-dm = by DM
value-channel = in the channel
value-classic = classic
value-ocean = ocean
value-forest = forest
value-night = night
value-known = from people I know
value-anyone = from anyone
value-local = local
value-hard = hard
value-expert = expert
value-easy = easy
value-normal = normal
span =
    { $count } { $unit ->
        [days]
            { $count ->
                [one] day
               *[other] days
            }
        [hours] h
        [minutes] min
       *[seconds] s
    }

## Help

command-line =
    { $group ->
        [room] `{ $room }{ $name }`
        [match] `{ $match }{ $name }`
        [table] `{ $manage }{ $name }`
        [mod] `{ $mod }{ $name }`
        [daily] `{ $daily }{ $name }`
        [club] `{ $club }{ $name }`
       *[game] `{ $cmd }{ $name }`
    }
greeting = Hello! I deal cards. Open a table, for friends or for you against computers:
greeting-game = `{ $gamecmd }create` – { $about }
greeting-help = `{ $room }help` lists all commands.
greeting-direct =
    Hello! Your cards will come here, and here you can leave out the `{ $cmd }` before commands and moves.
    `create` and then `start` begin a game against computers. `help` lists all commands.
help-start =
    {""}**Playing { $game }**
    { $buttons ->
        [yes] `{ $gamecmd }create` opens a table. Friends press Join and Ready; alone, press Start.{ $race ->
            [yes] {""}
           *[no] {" "}Your cards come by DM, where you can also type moves.
        }
       *[no]
            { $invites ->
                [yes] `{ $gamecmd }create` opens a table. Friends type `{ $cmd }join` and `{ $cmd }ready`; alone, type `{ $cmd }start`.{ $race ->
                    [yes] {""}
                   *[no] {" "}Your cards come in a private chat with me, where you type your moves.
                }
               *[no] `{ $gamecmd }create` opens a table and `{ $cmd }start` begins the match.
            }
    }
help-moves = Moves: { $moves }
help-other-games = The other games: { $games }
help-game = `{ $gamecmd }rules`
help-table = {""}**At the table**
help-room = **The card room**
help-match = **Finding a game**
help-daily = **The daily deal**
help-club = **Club nights**
help-mod = **For moderators**
help-more =
    { $buttons ->
        [yes] The buttons below list the rest.
       *[no] `{ $room }help match` finds you opponents. `{ $room }help room` has lists, chats, scores and settings. Also: `{ $room }help daily`, `{ $room }help club`, `{ $room }help mod`.
    }
help-line = { $command } – { $what }

## Highscores

highscores = **{ $game } highscores**
highscores-scope =
    { $overall ->
        [yes] overall
       *[no] here
    }, { $solo ->
        [yes] against computers
       *[no] among people
    }
highscores-how =
    { $buttons ->
        [yes] {""}
       *[no]
            { $periods ->
                [yes] Add `overall`, `computers`, `month`, `year` or `2026-11` for the other lists.
               *[no] Add `overall` or `computers` for the other lists.
            }
    }
highscores-own = ← **you**
highscores-absent = You are not on this list yet.
highscores-none-then = No match has counted in that time.
highscores-posted = Posted by { $name }
period-all = all time
period-month =
    { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    } { $year }
highscores-provisional = A rating with ? is provisional.
highscores-nameless = Players from elsewhere are nameless, unless they set `public-name` in `{ $room }settings`.
column-best = Best
column-average = A hand
column-points = Points
column-wins = Wins
column-matches = Games
column-median = Median
column-rating = Rating
record-rating = rating { $rating }
highscores-none = No match has counted yet. `{ $gamecmd }create` starts one.
highscores-line = { $rank }. { $name }: { $record }
record-best = best **{ $best }** ({ $times }×)
record-average =
    {""}**{ $average }** a hand over { $telling ->
        [yes] {""}
       *[no] only{" "}
    }{ $hands ->
        [one] 1 hand
       *[other] { $hands } hands
    }
record-wins =
    { $wins ->
        [one] 1 win
       *[other] { $wins } wins
    } · { $matches ->
        [one] 1 match
       *[other] { $matches } matches
    }
record-reaction = best median { $time }
seconds = { $count } s
decimal-mark = {"."}
nameless = Nameless

## Rule sets

house-built-in = **Built in**
house-saved =
    { $count ->
        [0] Nothing is saved here yet.
       *[other] **Saved here**
    }
house-line =
    `{ $name }`{ $described ->
        [yes] {" "}– { $about }
       *[no] {""}
    }
house-how =
    { $slash ->
        [yes] Play one with `{ $gamecmd }create rules:NAME`. `{ $cmd }house` also saves your table's rules, shows, exports, imports and deletes sets, and switches a rule off.
       *[no] Play one with `{ $gamecmd }create rules=NAME`. `{ $cmd }house save NAME` saves your table's rules; there are also `show`, `export`, `import`, `delete`, `off` and `on`.
    }
house-off = Off: { $names }
house-show =
    { $count ->
        [0] The rule set `{ $name }` only sets options, which you can change at the table.
       *[other] **The rules of** `{ $name }`
    }
house-show-line =
    `{ $name }`{ $on ->
        [yes] {""}
       *[no] {" "}**(off)**
    } – { $text }
house-show-how =
    { $slash ->
        [yes] `{ $gamecmd }house do:off set:{ $name } rule:{ $rule }` switches a rule off, and `do:on` brings it back.
       *[no] `{ $cmd }house off { $name } { $rule }` switches a rule off, and `{ $cmd }house on` brings it back.
    }
house-export = The rule set `{ $name }`. To make your own, change its name and rules, and import it.
button-import = Import
import-title = Import a rule set
import-label = The rule set, as TOML
import-question = Paste the rule set here, as TOML in one message.
import-otherwise =
    { $buttons ->
        [yes] Press the button to paste the rule set.
       *[no] Paste the rule set in our private chat, or here on the lines below `{ $cmd }house import`.
    }
done-house-save =
    The rule set `{ $name }` is saved. { $slash ->
        [yes] `{ $gamecmd }create rules:{ $name }`
       *[no] `{ $gamecmd }create rules={ $name }`
    } plays it.
done-house-switch =
    Rule `{ $rule }` of `{ $name }` is { $on ->
        [yes] on
       *[no] off
    }. Tables that are already open keep their rules.
done-house-copy =
    `{ $original }` is built in and stays as it is, so the change is in a copy. { $slash ->
        [yes] `{ $gamecmd }create rules:{ $name }`
       *[no] `{ $gamecmd }create rules={ $name }`
    } plays it.
rules-of-table = At table `{ $code }`:
done-house-delete = The rule set `{ $name }` is deleted. Tables that play it go on.

## Answers

done-create =
    { $buttons ->
        [yes] Your table is open. Wait for friends, or press Start to play against computers.
       *[no] Your table is open.
    }
last-options =
    Last time you chose { $options }.{ $buttons ->
        [yes] {""}
       *[no] {" "}`{ $manage }options last` sets that again.
    }
last-options-lost = From last time, this cannot be had here: { $options }.
done-post = Posted for everyone here.
done-join = You have a seat. Say when you are ready with `{ $cmd }ready`.
done-wait =
    { $asks ->
        [yes] All seats are taken, so I have asked the host to add one for you.
       *[no] You get a seat at the next deal.
    }
done-wait-in-lobby = All seats are taken, so you wait for one. { $ways } `{ $cmd }leave` ends your wait.
done-move = Noted.
done-field = The field is posted anew before the next card.
done-ready = You are ready.
done-start =
    { $race ->
        [yes] The match is on.
       *[no] The match is on. `{ $cmd }hand` shows your cards here.
    }
done-leave = You have left the table.
done-leave-match = You have left. A computer holds your seat, and `{ $cmd }back` takes it back. Once it has moved for you, you are placed last.
done-leave-solo = You have left. Unless you come back soon with `{ $cmd }back`, the match counts as lost.
done-aside = That table no longer waits for you. `{ $cmd }back` returns to a match that you put aside, for up to a week.
done-rematch = You are ready for a rematch.
done-rematch-full = The table is open for a rematch, with as many seats as it began with. Its host can add one for you in the options.
done-table = The table follows below.
done-options = The options are changed, so everyone has to be ready again.
done-computer = A computer has sat down.
done-kick = They are removed from the table.
done-vote = Noted. It takes everyone’s agreement, so the others are asked.
done-admit = They get a seat at the next deal.
done-admit-to-lobby = They have a seat, so everyone has to be ready again.
done-switch = The table now plays **{ $game }**, and the others are asked to be ready again.
done-pause = The match is paused.
done-pause-soon = The pause begins once this card is settled.
done-resume = The match goes on.
done-stop = The match is over.
done-close = The table is closed.
done-resign = You have resigned.
done-detach = The table is no longer shown here.
done-password =
    { $set ->
        [yes] The password is set. Whoever joins is asked for it privately.
       *[no] The table has no password now.
    }
already-seated = You have a seat already. The match begins when everyone is ready.
joined-from-afar = You have a seat at { $table }. It cannot be shown here, so follow it in { $place }. Your cards come by DM.
start-waits =
    { $computers ->
        [yes] You are ready, and computers have the free seats.
       *[no] You are ready.
    } Still waiting for { $names }.
stale =
    { $typed ->
        [yes] That came before you were shown this turn, so nothing was played. This is how things stand now.
       *[no] That button was for an earlier turn, so nothing more was played. This is how things stand now.
    }
polls =
    { $on ->
        [yes] Your turns come as polls: tap a move, or type it. `polls off` brings the pictures back.
       *[no] Your turns come as pictures, and you type your move. With `polls on` you tap it instead.
    }
unreadable = I could not decrypt a message from { $name }. If it was meant for me, please send it again; if that fails too, send `/discardsession` first.
hand-follows = Your hand follows below.
opened-in = Your table is in { $place }.
unverified-device = I send no cards or whispers to a session that you have not verified, and take no commands from it. Verify it in your app’s settings, from another of your sessions or with your recovery key, and then type `{ $cmd }hand`.
file-refused = The file is missing here, since my server takes no more from me for now. Try again later.
other-place = its other channel

## The terminal

at-the-keyboard =
    Type a move when it is your turn. `rules` explains the game, `help` lists the commands, and `quit` stops.{ $people ->
        [one] {""}
       *[other] {""}
            What you type counts for the player on turn. Out of turn, Player 2 can type `@2 leave` and `@2 back`, and in a race `@2` and any move.
    }
player-name =
    { $people ->
        [one] Player
       *[other] Player { $number }
    }
hand-over-keyboard = **{ $name } is next.** Press Enter when nobody else is looking.
record-saved = `bettler replay { $file }` checks every deal against it.
record-not-saved = With `--record FILE` the match is saved, and `bettler replay FILE` checks its deals.
