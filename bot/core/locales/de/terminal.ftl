## The full-screen terminal: buttons, and keys. All keys have to fit one line.

terminal-continue = Weiter
terminal-close = Schließen
terminal-quit = Ende
terminal-show-cards = Meine Karten zeigen
terminal-next-card = Jetzt vorlesen
terminal-choose = Wählen
terminal-scroll = Blättern
terminal-hint = Tipp
terminal-help = Hilfe
terminal-type-here = Zug oder Befehl tippen
terminal-working = Einen Moment …
terminal-more = mehr
terminal-log = Bisher

## The table

terminal-trump = Trumpf
terminal-received = Neu
terminal-cards =
    { $count ->
        [one] 1 Karte
       *[other] { $count } Karten
    }
terminal-tricks =
    { $count ->
        [one] 1 Stich
       *[other] { $count } Stiche
    }
terminal-score = Stand { $score }
terminal-in-seconds = in { $seconds } s

## Explanations

terminal-too-small = {""}**Dieses Fenster ist zu klein.** Das Spiel wartet, bis es { $columns } Spalten und { $rows } Zeilen hat. Ctrl-C hört auf.
terminal-keys =
    {""}**Tasten**
    `← → ↑ ↓` wählen eine Karte oder einen Knopf, `Enter` bestätigt. Klicken geht auch.
    `Tab` gibt einen Tipp, `?` diese Hilfe, `Bild↑` die bisherigen Züge und Ergebnisse.
    `Esc` schließt eine Seite, und `Ctrl-C` oder `quit` hört auf.
    Du kannst auch jeden Zug und Befehl tippen. `rules` erklärt das Spiel.
terminal-sharing = Was du tippst, gilt für den Spieler, dessen Karten zu sehen sind. Außer der Reihe kann Spieler 2 `@2 leave` und `@2 back` tippen. Im Wettlauf hat Spieler 1 die Tasten und Spieler 2 die Maus, oder `@2` vor einem Zug.
terminal-in-lesson = Antworte mit einem der Knöpfe unten, oder verlass die Lektion mit `Esc`.
terminal-saved = Gespeichert in { $file }. `bettler replay` prüft damit das Geben.
