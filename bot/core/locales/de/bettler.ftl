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
