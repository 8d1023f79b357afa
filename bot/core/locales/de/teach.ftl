## Computers: seven each of birds, trees, sweets and stars

computer-name =
    { $number ->
        [1] Amsel
        [2] Meise
        [3] Fink
        [4] Elster
        [5] Reiher
        [6] Kiebitz
        [7] Eule
        [8] Ahorn
        [9] Birke
        [10] Weide
        [11] Linde
        [12] Hasel
        [13] Erle
        [14] Holunder
        [15] Toffee
        [16] Brezel
        [17] Waffel
        [18] Nougat
        [19] Krapfen
        [20] Trüffel
        [21] Keks
        [22] Wega
        [23] Sirius
        [24] Rigel
        [25] Atair
        [26] Mira
        [27] Deneb
        [28] Capella
       *[other] Computer { $number }
    }

## Commands

command-hint = Frag, was zu tun ist und warum
command-tutorial = Lern das Spiel in wenigen Zügen, ganz für dich
command-hints = Jemandem Tipps erlauben oder wieder entziehen
argument-word = Ein Wort zum Nachschlagen, etwa schmieren; oder room oder mod
button-hint = Tipp
button-tutorial = In einer Lektion ausprobieren
button-wait = Stillhalten

## Hints

done-hints-on = Tipps sind jetzt erlaubt, darum wird die Partie nicht gewertet.
done-hints-off = Tipps sind nicht mehr erlaubt.
refused-no-hints = Unter Menschen gibt es keine Tipps, außer der Gastgeber erlaubt sie vor der Partie mit `{ $manage }hints`. Danach geht `{ $room }review` sie mit dir durch.
refused-no-hints-in-race = Bei einem Wettlauf gibt es keine Tipps.
refused-nothing-to-decide = Du hast gerade nichts zu entscheiden.

## Lessons

lesson = **Lektion { $game }** · { $number } von { $count }
lesson-right = ✅ { $why }
lesson-again = ↩️ { $why }
lesson-play = Jetzt du: `{ $gamecmd }create`, dann `{ $cmd }start`. `{ $room }help` mit einem Wort erklärt es.
refused-lesson-at-table = Was du jetzt schreibst, gilt für deinen Tisch. Die Lektion muss warten, bis du ihn verlassen hast.

## Looking up a word

search-hit = { $text } ({ $game })
search-none = Zu „{ $word }“ finde ich nichts. `{ $room }help` zeigt die Befehle und `{ $cmd }rules` die Regeln.

## A card that is picked out for a move of several

button-toggle =
    { $chosen ->
        [yes] ✓ { $card }
       *[no] { $card }
    }
picked-so-far = Bisher hast du { $cards } gewählt.
