president-title = Präsident
president-about = Präsident: Werde deine Karten zuerst los, für drei bis acht, mit der 2 als höchster Karte

president-rules =
    {""}**So geht Präsident**
    Drei bis acht Spieler teilen sich 52 Karten. Von unten nach oben gilt 3 4 5 6 7 8 9 10 J Q K A 2 (J ist der Bube, Q die Dame); Farben sind egal. Werde deine Karten so früh wie möglich los.

    {""}**Ein Stich.** Wer ausspielt, legt eine bis vier Karten eines Werts. Reihum legt jeder gleich viele eines höheren Werts oder passt. Du darfst gleiche Karten aufteilen und nach dem Passen wieder einsteigen. Haben alle anderen gepasst oder fallen Zweien, spielt aus, wer zuletzt gelegt hat.

    {""}**Eine Runde** endet, wenn nur noch einer Karten hat. Du bekommst 1 Punkt für jeden, der nach dir fertig wird. Der Erste ist Präsident, der Letzte Bettler; ab vier Spielern sind der Zweite und der Vorletzte ihre Vize.

    {""}**Der Tausch.** Die erste Runde beginnt, wer 3♣ hat. Vor jeder weiteren gibt der Bettler dem Präsidenten seine zwei besten Karten (zu dritt eine), der Vizebettler dem Vizepräsidenten eine. Beide bekommen ebenso viele zurück. Dann spielt der Bettler aus.

    {""}**Die Partie** gewinnt, wer nach drei Runden die meisten Punkte hat.

    {""}**Hausregeln** sind Optionen des Tischs. `jokers` schlagen alles, auch Zweien. `equal` erlaubt denselben Wert und kann den Nächsten aussetzen lassen. Mit `revolution` kehrt ein Vierling die Rangfolge um.

    { $buttons ->
        [yes] Zum Ziehen drückst du einen Knopf unter deinen Karten oder tippst `3 3`, `qq` oder `skip`{ $scenes ->
            [yes] {"."}
           *[no] {" "}in unserer DM.
        }
       *[no] Zum Ziehen tippst du die Werte, etwa `3 3` oder `qq`, zum Passen `skip`.
    }

## Commands and options

president-command-play = Eine bis vier Karten eines Werts oder einen Joker spielen
president-command-skip = { bettler-command-skip }
president-command-give = Als Präsident oder Vizepräsident Karten zurückgeben
president-argument-cards = Zum Beispiel: 3 3, qq oder 10
president-option-rounds = { bettler-option-rounds }
president-option-rounds-help = Wie viele Runden
president-option-jokers = Joker
president-option-jokers-help = Zwei Joker; einer allein schlägt alles und holt den Stich
president-option-equal = Gleiche Werte
president-option-equal-help = Ob derselbe Wert gelegt werden darf, und ob der Nächste dann aussetzt
president-option-revolution = Revolution
president-option-revolution-help = Ein Vierling kehrt die Rangfolge um, bis zum nächsten oder zum Ende der Runde
president-option-skip-locks = { bettler-option-skip-locks }
president-option-skip-locks-help = { bettler-option-skip-locks-help }
president-value-no = nicht erlaubt
president-value-yes = erlaubt
president-value-skips = der Nächste setzt aus
