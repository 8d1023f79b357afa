## Hints

hint = 💡 **{ $choice }**{ $explained ->
        [yes] {" "}– { $why }
       *[no] {""}
    }
hint-how = `{ $cmd }hint more` vergleicht die Züge.
button-hint-more = Andere Züge
value-more = mit den anderen Zügen

## The other moves, and the hidden cards

coach-goal =
    { $goal ->
        [win] auf den Sieg
        [not-last] auf einen Platz vor dem letzten
       *[place] auf Platz { $place }
    }
coach-moves = **Deine Chance { coach-goal } und die zu erwartenden Punkte**
coach-move = { $choice } · { $chance } % · { $value }
coach-insights = **Was ich herausgefunden habe**
coach-loss =
    Das hat etwa { $cost } Punkte gekostet.{ $fell ->
        [yes] {" "}Deine Chance { coach-goal } fiel von { $from } % auf { $to } %.
       *[no] {""}
    }

## Reviews

command-review = Deine Genauigkeit, dein Glück und deine teuersten Züge in einer Partie zeigen
argument-number = Ihre Nummer in deinem Verlauf und die eines Fehlers: 2 oder 2 1
button-review = Mein Spiel prüfen
button-mistake = Fehler { $number }
button-next-mistake = Nächster Fehler
button-all-hands = Alle Karten
button-overview = Übersicht
review =
    {""}**{ $game } vom { $date }.** { $judged ->
        [0] Du hattest nichts zu entscheiden.
       *[other]
            {""}**Genauigkeit { $accuracy } %.**
            Ich habe { $judged ->
                [one] deine eine Entscheidung
               *[other] { $judged } deiner Entscheidungen
            } nur mit deinem Wissen geprüft und { $mistakes ->
                [0] keinen Fehler
                [one] einen Fehler
               *[other] { $mistakes } Fehler
            } gefunden.
    }
review-luck =
    { $unfinished ->
        [yes] {""}**Beim Abbruch zu erwarten: { $score }**
       *[no] {""}**Dein Ergebnis: { $score }**
    }{ $part ->
        [one] {" "}in Austeilung { $first }
        [some] {" "}von Austeilung { $first } bis { $last }
       *[all] {""}
    }{ $has_par ->
        [yes] ; gleich Starke kommen im Schnitt auf { $par }
       *[no] {""}
    }.
    Deine Karten: { $cards }
    Glück und das Spiel der anderen: { $luck }
    Deine Fehler: { $skill }
review-worst =
    { $count ->
        [one] **Der Fehler**
       *[other] **Was am meisten gekostet hat**
    }
review-line = { $number }. { $standing }: { $made }, aber **{ $better }** war um { $cost } besser
review-how = `{ $room }review { $number } 1` zeigt den ersten, und warum.
review-plot = Zu erwartende Punkte
review-plot-accuracy = Genauigkeit { $accuracy } %
review-plot-score = Punkte
review-plot-luck = Karten und Glück
review-plot-mistakes = Fehler
review-plot-start = Anfang
review-plot-end = Ende
review-mistake = **Fehler { $number } von { $count }** · { $standing }
review-trick = Auf dem Tisch: { $trick }.
review-made = ❌ Du hast **{ $made }** gewählt. { $loss }
review-better = ✅ Besser: **{ $choice }** – { $why }
review-mistake-how =
    Mit `{ $room }retry { $number } { $step }` versuchst du es von hier noch einmal.{ $next ->
        [0] {""}
       *[other] {" "}`{ $room }review { $number } { $next }` zeigt den nächsten.
    }
refused-no-review-of-race = Bei einem Wettlauf gibt es keine Entscheidungen zu prüfen.
refused-too-much-coaching = Lass mich kurz nachdenken, und frag in { $seconds } s noch einmal.
refused-too-many-reviews = Das kostet Nachdenken. Frag in { $seconds } s nach der nächsten Analyse.

## Trying again

command-retry = Ab einem Schritt weiterspielen, bei dem du die Wahl hattest: `retry 1 15`
button-retry = Noch einmal
retry = **Neuer Versuch** · { $standing } · ohne Wertung
retry-good = ✅ **{ $choice }** – { $why }
retry-mistake = ❌ **{ $choice }**. Besser: **{ $better }** – { $why }
retry-result = **Diesmal hast du { $now } erreicht.** In der Partie waren es { $then }.
retry-over = `{ $room }review` führt zurück zu deiner letzten Partie.
refused-no-decision-there = Bei diesem Schritt hast du keinen Zug gewählt. Die Seite eines Fehlers in `{ $room }review` führt zu einem.
refused-old-retry = Dieser Knopf gehört zu einem früheren Versuch.
refused-retry-or-table = Dieser Zug würde zu deinem neuen Versuch passen, der jetzt beendet ist. Gilt er deinem Tisch, tipp ihn noch einmal.
retry-table-waits = Das galt deinem neuen Versuch. Auch ein Tisch wartet auf dich: `{ $match }turns` beendet den Versuch und zeigt ihn.
refused-retry-at-table = Was du jetzt tippst, gilt deinem Tisch. Ein neuer Versuch muss warten, bis diese Partie vorbei ist.

## Asking why in a replay

button-why = Warum?
replay-why = 💡 **{ $choice }**, wie ich es { $name } sagen würde: { $why }
replay-how-why = `{ $room }replay { $number } { $step } why` erklärt den letzten Zug.
replay-no-why = Ich erkläre nur deine eigenen Züge und die der Computer, jeweils im Schritt danach.

## How someone plays

button-accuracy = Genauigkeit
stats-play = **{ $game }, in den letzten Partien**
stats-accuracy =
    Genauigkeit { $now } % in { $count ->
        [one] 1 Analyse
       *[other] { $count } Analysen
    }{ $compared ->
        [yes] , davor { $before } %
       *[no] {""}
    }
stats-picks = Nimmt zu { $share } % auf, { $asked }× gefragt
stats-no-accuracy = `{ $room }review` misst nach einer Partie deine Genauigkeit.
stats-how =
    { $own ->
        [yes] `{ $room }stats accuracy` zeigt, wie du spielst.
       *[no] `{ $room }stats NAME accuracy` zeigt die Spielweise.
    }
stats-plot-accuracy = Genauigkeit im Verlauf
