## Buttons

button-help-match = Finding a game
button-help-room = Lists, chats and scores
button-help-daily = Daily deal
button-help-club = Club nights
button-help-mod = For moderators
button-page-back = Back
button-page-on = Next
button-join-code = Join { $code }
button-watch-code = Watch { $code }
button-reply = Reply
button-link = Link them
button-cancel = Cancel
button-scope =
    { $overall ->
        [yes] Overall
       *[no] Here
    }
button-company =
    { $solo ->
        [yes] Against computers
       *[no] Among people
    }
button-period-all = All time
button-period-year = This year
button-period-month = This month
button-post = Post here
button-own-row = Where am I?
button-last-options = Same as last time
button-replay = Replay { $number }
button-export = Export
button-verify = Verify
button-forget = Forget me for good

## Lists

page =
    Page { $number }{ $more ->
        [yes]
            { $buttons ->
                [yes] {""}
               *[no] ; `{ $room }{ $command } { $next }` goes on.
            }
       *[no] , the last.
    }
list = **Tables**
list-none = There is no table to list. `{ $gamecmd }create` opens one.
list-line = `{ $code }` { $table }
list-table =
    {""}**{ $game }** · { $table } · { $state ->
        [open] open
        [ongoing] ongoing
       *[finished] finished
    } · { $people } of { $seats } seats{ $locked ->
        [yes] {" "}· 🔒 password
       *[no] {""}
    }
list-how =
    { $buttons ->
        [yes] {""}
       *[no] `{ $cmd }join CODE` takes a seat, and `{ $room }watch CODE` shows the table here.
    }
done-watch = The table is shown here from now on. `{ $manage }detach` ends that.
players =
    { $count ->
        [0] Nobody has played here lately.
       *[other] **Players**
    }
players-seated = { $name } – at { $game } table `{ $code }`
players-active =
    { $name } – { $today ->
        [yes] active today
       *[no] active this week
    }

## Talk

talk-label = Your words
talk-question = What do you want to say?
said = 💬 { $name }: { $text }
shouted = 📣 { $name } shouts: { $text }
whispered =
    🤫 { $name } whispers: { $text }{ $buttons ->
        [yes] {""}
       *[no]
            {""}
            To answer, reply to this message or type `reply` and your words.
    }
done-say = Said.
done-say-in-part = Said to the players, but not in every place: I speak only where I know that you may write.
done-shout =
    Your shout goes to { $places ->
        [one] 1 place
       *[other] { $places } places
    }, and to the players who get shouts by DM.
done-whisper = To { $name }: { $text }
whisper-undelivered = Your whisper to { $name } could not be delivered: they take no DMs from me.
blocks =
    { $count ->
        [0] You block nobody.
       *[other] You block { $names }.
    }
done-block =
    { $on ->
        [yes] You will get no more whispers or shouts from { $name }. They are not told.
       *[no] You no longer block { $name }.
    }
that-account = that account

## Names and links

own-name =
    You play as { $name }. { $chosen ->
        [yes] The name is yours alone; `{ $room }name -` goes back to that of your account.
       *[no] That follows your account; `{ $room }name` with a name makes one yours alone.
    }
link-account = { $platform } account { $id }
link-code =
    Your code is `{ $code }`. Within ten minutes, give the command `link { $code }` from your other account, in private.
    Give the code to nobody else: whoever links to you shares your scores, bans and whispers.
link-question =
    Link this account with the { $account }, called { $name }? Do so only if that is you. Scores, bans and blocks are merged.{ $buttons ->
        [yes] {""}
       *[no] {" "}Type `link yes` or `link no`.
    }
link-half = Confirmed. Now confirm on your other account.
link-cancelled = Nothing was linked.
link-exists = You are linked with the { $account }. `{ $room }unlink` parts the two.
done-link = Your accounts are linked: you are one player on both.
done-unlink = Your accounts are parted. This one keeps the name and the scores, and the other starts afresh.

## Settings

settings = **Your settings**
settings-line =
    { $buttons ->
        [yes] **{ $setting }** – { $help }
       *[no] **{ $setting }** (`{ $key }` { $values }) – { $help }
    }
settings-how =
    { $buttons ->
        [yes] Press a setting to change it.
       *[no] Change them like this: `{ $room }settings language=de`
    }
setting-language = Language
setting-language-help = Automatic follows your app, or else the room
setting-hand = Hand
setting-hand-help = Where your cards go from your next match on; automatic follows the server
setting-notices = Turn notices
setting-notices-help = A mention when the table waits for you
setting-confirm = Confirm moves
setting-confirm-help = A move that you tap takes a second tap
setting-auto-play = Auto-play
setting-auto-play-help = Your only legal move is made for you
setting-polls = Polls
setting-polls-help = On Matrix, each turn comes as a poll to tap
setting-back = Card back
setting-back-help = In your own pictures, and at tables that you host
setting-four-colour = Four colours
setting-four-colour-help = Green clubs and blue diamonds
setting-large = Large cards
setting-large-help = A big rank and suit on every card
setting-text-only = Text only
setting-text-only-help = No pictures in your own messages
setting-whispers = Whispers
setting-whispers-help = People you know share a server, room or table with you
setting-shouts = Shouts
setting-shouts-help = Get all-chat by DM
setting-avatar = Avatar
setting-avatar-help = In pictures; auto hides it if you have chosen a name
setting-public-name = Public name
setting-public-name-help = People in other servers see your name and stats too

## Highscores by share

column-share = Share
column-rounds = Rounds
record-percent = { $number }%
record-share =
    {""}**{ $share }** ({ $earned } of { $possible } points) over { $telling ->
        [yes] {""}
       *[no] only{" "}
    }{ $rounds ->
        [one] 1 round
       *[other] { $rounds } rounds
    }
share-stopped = After a poor round against computers, the highscores count the next one with no points.
highscores-few-rounds = Players with fewer than { $rounds } rounds come after the others.

## Records

stats = **The record of** { $name }
stats-line =
    {""}**{ $game }**{ $solo ->
        [yes] {" "}against computers
       *[no] {""}
    }: { $record }
stats-course =
    { $game } rating: { $count ->
        [one] { $last } after 1 rated match
       *[other] from { $first } to { $last } over { $count } rated matches
    }{ $provisional ->
        [yes] {" "}(provisional)
       *[no] {""}
    }
stats-plot = Rating over time
history =
    { $count ->
        [0] You have no matches here yet.
       *[other] **Your matches**
    }
history-line =
    { $number }. { $date } **{ $game }** · { $end ->
        [won] won with { $points }
        [left] left early
        [gave-up] gave up with { $points }
        [removed] was removed, scored { $points }
        [closed] closed early
        [withheld] others are still to play these cards
       *[played] scored { $points }
    } · { $names }
history-how =
    { $buttons ->
        [yes] {""}
       *[no] `{ $room }replay 1` steps through a match, and `{ $room }verify 1` checks its deals.
    }
replay = **{ $game }** of { $date } · { $standing } · step { $step } of { $last }
replay-how =
    { $buttons ->
        [yes] ◀ ▶ go by a move, and ⏮ ⏭ by a deal.
       *[no] `{ $room }replay { $number } { $next }` goes on, and `{ $room }replay { $number } export` sends the record.
    }
verify-passed =
    ✅ **{ $game } of { $date } was dealt fairly.** { $deals ->
        [one] Its deal follows
       *[other] All { $deals } deals follow
    } from the seed, and all { $moves } moves were legal.
    Seal: `{ $hash }`
    Seed: `{ $seed }`
verify-no-proof = That match has no proof.
verify-failed = ❌ **That match does not check out:** { $cause }
verify-how =
    {""}**How it works.** Before anyone is ready, the table shows a seal: the SHA-256 of a secret seed. Every deal is shuffled from that seed together with the ids of your Ready messages, which nobody knows in advance. The seed is revealed at the end. If it fits the seal that you saw, no deal was chosen or changed during play.
    You need not take my word: export the record and run `bettler replay FILE`. The proof does not hide cards from whoever runs me.

## Privacy

privacy =
    {""}**What I store about you**
    • The ids of your accounts, your name, your settings, time zone and quiet hours, your last table options and whom you block.
    • The servers and rooms in which you have given me a command, your name there, and roughly when you last did.
    • Your tables: seats, cards and moves. A closed table's log is erased after { $days ->
        [one] 1 day
       *[other] { $days } days
    }. Each match's record and result stay, under a number and not your name, and my computer players may learn from your moves. A review that you ask for is kept too.
    • Whispers, table talk and shouts until they are delivered. For a week, who wrote to whom, so that you can answer.
    • Open seeks and challenges, and for a day those that you let down.
    • Your daily deals, which your servers rank, and for a day a hash that allows one attempt.
    • Your rule sets and reports. Table passwords only as hashes.
    I do not store other chat. Whoever runs me can read all of this, hands too.

    `{ $room }forget` erases your accounts, name, settings, scores and rating; other people's matches then show a former player. **What remains:** hashes that keep bans and blocks working and keep you forgotten after a restore, rule sets saved for a server, the logs and names of tables that others went on using until those are erased, what my Matrix account knows of its rooms, the operator's backups, and the messages that are already in your chats.
privacy-policy = The full policy: { $link }
contact = To reach whoever runs me: { $contact }
forget-resigns = You give up the seats that are kept for you.
forget-question =
    This erases your name, settings, scores and rating, on linked accounts too, and cannot be undone. `{ $room }privacy` says what remains.{ $buttons ->
        [yes] {""}
       *[no] {" "}Type `{ $room }forget confirm` to go on.
    }
done-forget = I have forgotten you. If you play again, you start afresh.

## Moderators

policy = **Set for this server**
policy-games =
    Games: { $off ->
        [yes]
            { $count ->
                [0] nowhere
               *[other] only in { $places }
            }
       *[no]
            { $count ->
                [0] everywhere
               *[other] everywhere but in { $places }
            }
    }
policy-all-chat =
    All-chat: { $count ->
        [0] off
       *[other] on in { $places }
    }
policy-language = Language of new tables: { $language }
policy-hand = Hands: { $hand }, unless a player chooses otherwise
policy-zone = Time zone: { $zone }
policy-daily = Ranks of the daily deal: at { $time } in { $place }
policy-outsiders =
    People from elsewhere: { $off ->
        [yes] may not join or watch
       *[no] may join and watch
    }
policy-bans =
    Banned: { $count ->
        [0] nobody
       *[other] { $names }
    }
policy-reports =
    Reports: { $count }, { $posted ->
        [yes] posted in { $place }
       *[no] not posted anywhere; `{ $mod }reports here` chooses a place
    }
policy-defaults = { $game } starts with { $options }
done-ban =
    { $on ->
        [yes] I have banned { $name } from the tables and chats here.
       *[no] I have lifted the ban on { $name }.
    }

## Reports

report-how =
    { $buttons ->
        [yes] Who is to read your report?
       *[no] Type `{ $room }report moderators` or `{ $room }report operator`, and I will ask in private what has happened.
    }
button-report = Report
button-report-to =
    { $operator ->
        [yes] Whoever runs the bot
       *[no] The moderators here
    }
reported = 🚩 { $name } reports: { $text }
done-report =
    { $to ->
        [moderators] Your report has gone to the moderators.
        [both] Your report is kept for the moderators, and for whoever runs me.
       *[operator] Your report is kept for whoever runs me.
    } `{ $room }block` stops a player’s whispers at once.
done-reports-to =
    { $here ->
        [yes] Reports are posted here from now on, where everyone who sees this place can read them.
       *[no] Reports are no longer posted. `{ $mod }reports` lists them.
    }
reports =
    { $count ->
        [0] Nothing has been reported here lately.
       *[other] **Reports**
    }
reports-line = { $date } { $name }: { $text }
