## Computers: seven each of birds, trees, sweets and stars

computer-name =
    { $number ->
        [1] Robin
        [2] Wren
        [3] Finch
        [4] Magpie
        [5] Heron
        [6] Puffin
        [7] Owl
        [8] Maple
        [9] Birch
        [10] Willow
        [11] Rowan
        [12] Hazel
        [13] Alder
        [14] Juniper
        [15] Toffee
        [16] Pretzel
        [17] Waffle
        [18] Nougat
        [19] Muffin
        [20] Truffle
        [21] Biscuit
        [22] Vega
        [23] Sirius
        [24] Rigel
        [25] Altair
        [26] Mira
        [27] Deneb
        [28] Capella
       *[other] Computer { $number }
    }

## Commands

command-hint = Ask what to do, and why
command-tutorial = Learn the game in a few moves, in private
command-hints = Let a player take hints, or no longer
argument-word = A word to look up, such as schmear; or room, or mod
button-hint = Hint
button-tutorial = Try it in a lesson
button-wait = Keep still

## Hints

done-hints-on = They may take hints now, so the match is not rated.
done-hints-off = They may no longer take hints.
refused-no-hints = Among people there are no hints, unless the host grants them with `{ $manage }hints` before the match. `{ $room }review` goes through it afterwards.
refused-no-hints-in-race = There are no hints in a race.
refused-nothing-to-decide = You have nothing to decide just now.

## Lessons

lesson = **{ $game } lesson** · { $number } of { $count }
lesson-right = ✅ { $why }
lesson-again = ↩️ { $why }
lesson-play = Now try it: `{ $gamecmd }create`, then `{ $cmd }start`. `{ $room }help` with a word explains it.
refused-lesson-at-table = What you type now is for your table, so the lesson has to wait until you have left it.

## Looking up a word

search-hit = { $text } ({ $game })
search-none = I find nothing on “{ $word }”. `{ $room }help` lists the commands, and `{ $cmd }rules` has the rules.

## A card that is picked out for a move of several

button-toggle =
    { $chosen ->
        [yes] ✓ { $card }
       *[no] { $card }
    }
picked-so-far = So far you have chosen { $cards }.
