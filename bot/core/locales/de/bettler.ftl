bettler-title = Bettler
bettler-about = Bettler: Werde deine Karten zuerst los

bettler-rules =
    {""}**So geht Bettler**
    Drei oder vier Spieler teilen sich 36 Karten. Von unten nach oben gilt 6 7 8 9 10 J Q K A (J ist der Bube, Q die Dame); Farben sind egal. Werde deine Karten zuerst los.

    {""}**Ein Stich.** Wer ausspielt, legt eine bis vier Karten eines Werts. Reihum legt jeder gleich viele eines höheren Werts oder passt. Zwei Achten schlägst du mit zwei Damen, aber nicht mit zwei Achten, einem Ass oder drei Zehnen. Du darfst gleiche Karten aufteilen, freiwillig passen und danach wieder einsteigen.
    Haben alle anderen gepasst oder fallen Asse, bekommt den Stich, wer zuletzt gelegt hat, und spielt aus.

    {""}**Eine Runde** endet, wenn nur noch einer Karten hat. Wer zuerst fertig ist, wird Präsident und bekommt 2 Punkte. Wer übrig bleibt, wird Bettler und bekommt 0. Die anderen sind Bürger und bekommen 1.

    {""}**Der Tausch.** Ab der zweiten Runde gibt der Bettler seine höchste Karte dem Präsidenten, der eine beliebige zurückgibt. Dann spielt der Bettler aus.

    {""}**Die Partie** gewinnt, wer nach drei Runden die meisten Punkte hat.

    { $buttons ->
        [yes] Zum Ziehen drückst du einen Knopf unter deinen Karten oder tippst `qq`, `10h` oder `skip`{ $scenes ->
            [yes] {"."}
           *[no] {" "}in unserer DM.
        }
       *[no] Zum Ziehen tippst du die Werte, etwa `qq` oder `10`, zum Passen `skip`.
    }

## Commands and options

bettler-command-play = Eine bis vier Karten eines Werts spielen
bettler-command-skip = Passen
bettler-command-give = Als Präsident dem Bettler eine Karte zurückgeben
bettler-argument-cards = Zum Beispiel: qq, 10 10 oder 7h
bettler-argument-card = Zum Beispiel: 6 oder 6c
bettler-option-rounds = Runden
bettler-option-rounds-help = Wie viele Runden; für den Rekord zählen nur Partien über drei
bettler-option-skip-locks = Passen sperrt
bettler-option-skip-locks-help = Wer passt, bleibt für den Rest des Stichs draußen

## The table and the hand

bettler-heading = Runde { $round } von { $rounds }
bettler-role =
    { $role ->
        [president] Präsident
        [beggar] Bettler
       *[citizen] Bürger
    }
bettler-note-out = Als { $place }. fertig
bettler-note-skipped = Gepasst
bettler-skip = Passen
bettler-button-give = { $rank } geben

bettler-traded = { $president } und { $beggar } tauschen eine Karte
bettler-played = { $name } spielt { $cards }
bettler-skipped = { $name } passt
bettler-trick-won = { $name } macht den Stich
bettler-went-out = { $name } ist als { $place }. fertig

bettler-status =
    { $task ->
        [break] Die Runde ist vorbei. Gleich wird neu gegeben.
        [over] Die Partie ist vorbei.
        [give] { $name } wählt eine Karte für den Bettler.
        [lead] { $name } spielt aus.
       *[beat] { $name } muss { $top } schlagen oder passen.
    }
bettler-status-you =
    { $task ->
        [give] **Du bist dran:** Gib dem Bettler eine beliebige Karte.
        [lead] **Du spielst aus:** Leg eine bis vier Karten eines Werts.
        [stuck] **Du bist dran:** Du kannst { $top } nicht schlagen, also passe.
       *[beat] **Du bist dran:** Schlag { $top } oder passe.
    }
bettler-caption =
    { $task ->
        [break] Runde vorbei
        [over] Partie vorbei
        [give] Der Präsident gibt eine Karte
        [lead]
            { $won ->
                [yes] Stich gemacht, neues Ausspiel
               *[no] Warten aufs Ausspiel
            }
       *[beat] Zu schlagen: { $top }
    }
bettler-caption-you =
    { $task ->
        [give] Gib eine Karte zurück
        [lead] Du spielst aus
        [stuck] Du kommst nicht über { $top }
       *[beat] Du bist dran: Schlag { $top }
    }

bettler-your-cards =
    { $count ->
        [0] Du hast keine Karten mehr.
       *[other] Deine Karten: { $cards }
    }
bettler-trade-president =
    { $done ->
        [yes] Du hast { $tribute } von { $name } bekommen und { $returned } zurückgegeben.
       *[no] Du hast { $tribute } von { $name } bekommen.
    }
bettler-trade-beggar =
    { $done ->
        [yes] Du hast { $tribute } an { $name } abgegeben und { $returned } zurückbekommen.
       *[no] Du hast { $tribute } an { $name } abgegeben.
    }

bettler-result = **Runde { $round } von { $rounds } ist vorbei**
bettler-result-president = { $name } ist **Präsident**
bettler-result-beggar = { $name } ist Bettler
bettler-result-seat = { $role }: { $name } +{ $points }, jetzt { $total }

## Broken rules

bettler-refused-no-round = Für die nächste Runde ist noch nicht gegeben.
bettler-refused-not-your-turn = Du bist nicht dran, sondern { $name }.
bettler-refused-already-out = Du hast in dieser Runde keine Karten mehr.
bettler-refused-locked = Du hast gepasst, und an diesem Tisch gilt das für den ganzen Stich.
bettler-refused-must-give = Als Präsident gibst du erst dem Bettler eine Karte zurück.
bettler-refused-nothing-to-give = Nur der Präsident gibt eine Karte ab, einmal, vor dem ersten Ausspiel.
bettler-refused-leader-must-play = Du spielst aus und darfst deshalb nicht passen.
bettler-refused-not-held = { $cards } hast du nicht.
bettler-refused-mixed-ranks = Karten, die du zusammen spielst, müssen denselben Wert haben.
bettler-refused-wrong-count =
    Du musst gleich viele Karten spielen: auf { $top } genau { $count ->
        [one] eine
       *[other] { $count }
    }.
bettler-refused-equal-rank = Derselbe Wert schlägt { $top } nicht; du brauchst einen höheren.
bettler-refused-lower-rank = Das ist niedriger als { $top }; du brauchst einen höheren Wert.
