### Challenges and seeks.

command-challenge = Challenge one or more people to a game
command-seek = Find opponents in this server, or everywhere
command-offers = Your open challenges and seeks
command-accept = Accept a challenge, or a table that your seek has found
command-refuse = Decline a challenge, or a table that your seek has found
command-withdraw = Take back a challenge, or stop seeking
command-begin = Start your challenge with those who have accepted, and computers
argument-people = Names, #tags or mentions
argument-game = The game
argument-pace = Fast is played in one sitting; slow has a day for each move
argument-where = Where to look for opponents
argument-offer = Its code or its game, if you have several
value-fast = fast
value-slow = slow
value-here = this server

button-accept = Accept
button-refuse = Decline
button-begin = Start now
button-withdraw = Withdraw
button-play-computers = Play computers
button-keep-seeking = Keep seeking
button-seek-everywhere = Seek everywhere
button-stop-seeking = Stop seeking
button-stop-seek = Stop: { $wish }
button-show-offer = Show { $code }

wish =
    { $game }, { $slow ->
        [yes] slow
       *[no] fast
    }

## Offers

offer-ahead =
    in { $count } { $unit ->
        [days] days
        [hours] hours
       *[minutes]
            { $count ->
                [one] minute
               *[other] minutes
            }
    }
offer-fills-up =
    { $count ->
        [one] A computer takes the free seat.
       *[other] Computers take the { $count } free seats.
    }
offer-unrated = It is not rated, since the players are on different platforms.
offer-ends = The offer ends { $when }.
offer-how = Type `{ $match }accept{ $code }` or `{ $match }refuse{ $code }`.
offers = **Your challenges and seeks**
offers-none = You have no open challenge or seek. `{ $match }challenge` asks people whom you know, and `{ $match }seek` finds others.
offers-how = `{ $match }offers CODE` shows one, and `{ $match }withdraw` ends one of your own.
offers-more = … and { $count } more
offers-which = **Which one?** Add its code or its game, as in `{ $match }{ $example }`.
offer-line =
    `{ $code }` { $kind ->
        [own] Your challenge
        [challenge] Challenge from { $name }
        [seek] Table found
       *[computers] Against computers
    }: { $wish } · { $awaited ->
        [yes] **waits for you**
       *[no] waits for others
    } · ends { $when }
done-accept =
    You are in. { $count ->
        [0] The match begins when the challenger starts it.
        [one] One more has to answer.
       *[other] { $count } more have to answer.
    }
done-seated =
    The table is open. { $is_here ->
        [yes] Have a good game!
       *[no] Look in your DM with me.
    }
done-refuse = Declined.

## Challenges

challenge-which-game =
    {""}**Which game?** { $buttons ->
        [yes] A fast one is played in one sitting, and a slow one has a day for each move.
       *[no] Name it after the people, as in `{ $match }challenge Ann bettler` or `{ $match }challenge Ann sheepshead slow`.
    }
challenge-name-game = Name the game too, as in `{ $match }challenge Ann bettler`.
challenge-thread = Challenge by { $name }
challenge-asks = { $name } **challenges you to { $game }.**
challenge-others = Also asked: { $names }
challenge-someone = someone new
challenge-that-person = That person
challenge-accepted-by = { $name } (accepted)
challenge-given = **You have challenged** { $names } **to { $game }.**
challenge-how = `{ $match }begin { $code }` starts now, with computers in the free seats. `{ $match }withdraw { $code }` calls it off.
challenge-answered =
    { $name } { $accepted ->
        [yes] accepts
       *[no] declines
    } your challenge to { $game }.
challenge-awaits =
    { $count ->
        [0] You can start with the others and computers.
        [one] One more has to answer.
       *[other] { $count } more have to answer.
    }
challenge-stalled = Your challenge to { $game } is accepted, but you have no room for its table. Start it once you have left another.
challenge-undelivered = I could not deliver your challenge to { $name }. Try it in a channel that you share.
challenge-withdrawn = The challenge to { $game } is off.
challenge-expired = The challenge to { $game } has expired.
challenge-left-out = The match of { $game } that you had accepted goes on without you, since you cannot sit down there now.
done-withdraw = Your challenge is withdrawn.

## Seeks

seek-which-game =
    {""}**Which game do you seek?** { $buttons ->
        [yes] A fast one is played in one sitting, and a slow one has a day for each move.
       *[no] Type, for example, `{ $match }seek bettler` or `{ $match }seek sheepshead slow everywhere`.
    }
seek-no-server =
    Nobody in your servers seeks this now. Seek in a channel to look in its server, or { $buttons ->
        [yes] look everywhere.
       *[no] type `{ $match }seek { $typed } everywhere`.
    }
seeking =
    {""}**Seeking { $wish },** { $everywhere ->
        [yes] everywhere. Those whom you play will see your name.
       *[no] in this server.
    } I will ask you by DM before you are seated. Meanwhile you can play alone, or slow games.
seeking-how =
    { $may_widen ->
        [yes] `{ $match }seek { $typed } everywhere` looks further, and `{ $match }withdraw` stops.
       *[no] `{ $match }withdraw` stops.
    }
seek-probe = You seek { $wish }. Tables will be offered here.
seek-line =
    Seeking { $wish } · { $everywhere ->
        [yes] everywhere
       *[no] in one server
    } · { $is_reached ->
        [yes] ends { $when }
       *[no] **my DM has not reached you yet**
    }
seek-found =
    {""}**A table of { $game } is found,** with { $count ->
        [one] one other person.
       *[other] { $count } other people.
    }
seek-computers = **No table of { $game } yet.** Play against computers instead? If not, your seek goes on.
seek-direct-closed = I cannot send you DMs, and tables are offered and played there, so your seek has ended. Allow my DMs and seek again, or open a table here with `{ $gamecmd }create`.
seek-direct-pending = Please accept my invitation to a private chat. Tables are offered there, and your seek waits until then.
seek-fell-through = That table of { $game } has fallen through. Your seek goes on, and keeps its place.
seek-missed = You did not confirm the table of { $game } in time, so your seek has ended.
seek-expired = Your seek for { $game } has expired.
seek-seated-elsewhere = Your seek for { $game } has ended, since you now play with others.
seek-barred = Your seek for { $game } has ended, since you can no longer seek from that place.
done-keep-seeking =
    Your seek goes on{ $only_people ->
        [yes] , for a table without computers.
       *[no] .
    }
done-stop-seeking = You no longer seek { $wish }.

## Refusals

refused-nobody-else = There is nobody else to ask here. `{ $cmd }create` opens a table.
refused-never-slow = { $game } is a race, and cannot be played slowly.
refused-seek-word = I do not know { $word }. Name a game, `fast` or `slow`, and `here` or `everywhere`.
refused-nobody-named = Whom? Name or mention them, as in `{ $match }challenge Ann bettler`.
refused-unknown-invitee = I do not know { $name }. Mention them in a channel that you share, or give their `#tag`.
refused-too-many-invitees = You can challenge at most { $most } people at once.
refused-too-few-seats = That table has only { $seats } seats. Ask fewer people, or choose another game.
refused-too-many-challenges = You have { $most } open challenges. `{ $match }withdraw` takes one back.
refused-no-challenges = { $name } takes no challenges from you.
refused-challenge-as-guest = { $name } cannot be asked from here. `{ $gamecmd }create` opens a table that anyone here can join.
refused-outside-invitee = This server's tables take no outsiders, and { $name } cannot see this channel.
refused-resting = { $name } wants no pings for longer than this challenge would last. Try again later.
refused-challenged-already = You have an open challenge to { $name }. `{ $match }offers` shows it.
refused-challenged-often = { $name } has not accepted your last challenges. Try again tomorrow, or let them challenge you.
refused-invitee-is-busy = { $name } has too many open challenges. Try again later.
refused-seek-wait = You have left or not confirmed several sought tables lately. You can seek again { $when }.
refused-seek-everywhere = This server takes no outsiders, so a seek from here stays in it.
refused-too-many-seeks = Too many are seeking just now. Try again later.
refused-no-such-offer = No such offer is open for you. `{ $match }offers` lists those that are.
refused-nothing-to-withdraw = You have no such challenge or seek. `{ $match }offers` lists yours.
refused-no-own-challenge = You have no such challenge. `{ $match }offers` lists yours.
refused-sought-table = That table is only for those whom a seek has brought together.
refused-too-many-asked = You have challenged or sought a lot just now. Try again in { $seconds } s.
