karuta-title = American Karuta
karuta-about = American Karuta: Finde die vorgelesene Karte zuerst

karuta-rules =
    {""}**So geht American Karuta**
    Zwei Spieler haben je eine Seite mit offenen Karten. Der Vorleser hat einen zweiten Stapel und liest Karte für Karte vor. Finde sie zuerst, egal auf welcher Seite. Wer die eigene Seite leert, gewinnt.

    {""}**Deine eigene Karte** verlässt das Feld, wenn du schneller bist.
    {""}**Klauen:** Bist du auf der anderen Seite schneller, schickst du dazu eine deiner Karten hinüber.
    {""}**Eine Niete** liegt nicht auf dem Feld. Halt still.
    {""}**Ein Fehlgriff** ist der Griff nach jeder anderen Karte. Dein Gegner schickt dir dann eine von seinen. Du darfst weitersuchen.

    Wer schickt, hat 15 Sekunden für die Wahl. Die Zeit läuft, sobald dir die Karte gezeigt wurde; bis 0,05 s Abstand ist es ein Gleichstand, und die Karte geht an ihren Besitzer. Deine eigene Verbindung zählt trotzdem mit.

    { $buttons ->
        [yes] Zum Greifen drückst du die Karte. Zum Schicken drückst du sie, während deine Seite grün ist.
       *[no] Zum Greifen tippst du die Position, etwa `b2`, zum Schicken `send b2`. Mit `{ $cmd }resign` gibst du auf.
    }

## Commands and options

karuta-command-claim = Die Karte an einer Position greifen
karuta-command-send = Eine deiner Karten hinüberschicken
karuta-command-resign = Das Spiel aufgeben
karuta-command-hand = Das Feld vor der nächsten Karte neu senden
karuta-argument-position = Zum Beispiel: b2
karuta-option-cards = Karten je Seite
karuta-option-cards-help = Wie viele Karten jede Seite bekommt
karuta-option-countdown = Countdown in Sekunden
karuta-option-countdown-help = Sekunden, bevor eine Karte vorgelesen wird
karuta-option-quick = Schnelles Spiel
karuta-option-quick-help = Der Vorleser hat nur wenige tote Karten
karuta-button-quick =
    { $quick ->
        [yes] Volles Spiel
       *[no] Schnelles Spiel
    }
karuta-offer-quick = Für ein schnelles Spiel mit wenigen toten Karten { $buttons ->
        [yes] drückt der Gastgeber **Schnelles Spiel**.
       *[no] tippt der Gastgeber `{ $manage }options quick=on`.
    }
karuta-resign = Aufgeben

## The narrator. Between the buttons, each of these has to fit one line on a phone.

karuta-standing = läuft
karuta-how = Drück die vorgelesene Karte, egal auf welcher Seite; liegt sie nicht da, halt still. Wird deine Seite grün, drück eine Karte, um sie hinüberzuschicken. Wer die eigene Seite leert, gewinnt.
karuta-how-claim = Wird eine Karte vorgelesen, tipp ihre Position, etwa `b2`. Liegt sie nicht da, tipp nichts.
karuta-how-send = Tipp `send` und eine Position auf deiner Seite, etwa `send { $position }`.
karuta-how-type = Nenn eine Karte mit ihrer Position: `b2` greift sie, und `send b2` schickt sie.
karuta-heading =
    { $readings ->
        [0] { $deck } Karten im Stapel
       *[other] Karte { $readings } · noch { $deck }
    }
karuta-in = in { $seconds } s
karuta-study = **Merken!** Start { $when }
karuta-next = Nächste Karte { $when }
karuta-find = 👉 **{ $card }** ({ $name })
karuta-card =
    { $suit ->
        [0] Kreuz
        [1] Karo
        [2] Herz
       *[3] Pik
    }-{ $rank ->
        [A] Ass
        [K] König
        [Q] Dame
        [J] Bube
       *[other] { $number }
    }
karuta-hands-off = Finger weg: Erst wird geschickt
karuta-sending = { $name }: **schick { $count }** { $when }
karuta-sending-both = **Beide schicken** { $when }
karuta-over = { $name } gewinnt
karuta-taken =
    { $how ->
        [steal] { $name } klaut { $card }
        [tie] Patt: { $card } an { $name }
       *[own] { $name } nimmt { $card }
    }
karuta-dead = { $card } war eine Niete
karuta-void =
    { $card } ungültig: { $why ->
        [cut] unterbrochen
        [undelivered] zu spät gezeigt
       *[unfound] nicht gefunden
    }
karuta-fault =
    { $found ->
        [yes] ❌
       *[no] ❌ daneben
    }
karuta-sent = { $name } schickt { $card } nach { $position }
karuta-sent-short = Geschickt: { $cards }

## The field

karuta-counts = { $left } übrig · { $acquired } geholt · { $stolen } geklaut
karuta-side =
    { $held ->
        [yes] { $name } (🤖 spielt)
       *[no] { $name }
    }
karuta-side-more = Weitere Karten von { $name }
karuta-listed = { $name } hat { $cards }
karuta-left = übrig
karuta-acquired = geholt
karuta-stolen = geklaut
karuta-deck = noch { $deck }
karuta-picture-heading =
    { $readings ->
        [0] Karuta
       *[other] Karte { $readings }
    }
karuta-caption =
    { $task ->
        [study] Merk dir das Feld
        [find] Finde diese Karte
        [send] Eine Karte wird geschickt
        [over] Spiel vorbei
       *[wait] Achtung
    }

## The result

karuta-result =
    {""}**Das Spiel ist vorbei**, nach { $readings ->
        [one] 1 Karte
       *[other] { $readings } Karten
    }
karuta-result-resigned = { $name } **hat aufgegeben**
karuta-result-seat =
    { $name }: { $counts } · { $faults ->
        [one] 1 Fehlgriff
       *[other] { $faults } Fehlgriffe
    }
karuta-column-median = Median
karuta-column-faults = Fehler
karuta-column-taken = Geholt
karuta-column-left = Übrig
karuta-result-times = ⏱ Median { $median }, Bestzeit { $best }

## Broken rules

karuta-refused-no-game = Gerade läuft kein Spiel.
karuta-refused-no-claim = Dieser Griff zählt nicht.
karuta-refused-nothing-to-send = Du hast keine Karte zu schicken.
karuta-refused-send-not-open = Einen Moment: Noch wird nicht geschickt.
karuta-refused-not-your-side = { $position } liegt auf der anderen Seite; schick eine deiner eigenen.
karuta-refused-gap = Auf { $position } liegt keine Karte.
