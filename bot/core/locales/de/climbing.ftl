## The table and the hand, in Bettler and President

climbing-heading = Runde { $round } von { $rounds }
climbing-role =
    { $role ->
        [president] Präsident
        [vice-president] Vizepräsident
        [vice-beggar] Vizebettler
        [beggar] Bettler
       *[citizen] Bürger
    }
climbing-note-out = Als { $place }. fertig
climbing-note-skipped = Gepasst
climbing-note-passed-over = Setzt aus
climbing-reversed = Revolution: Niedrig sticht
climbing-skip = Passen
climbing-button-give = { $cards } geben
climbing-button-choose = Wähl { $missing } zum Abgeben
climbing-how-give = Tipp sie, etwa `{ $example }`.

climbing-traded =
    { $president } und { $beggar } tauschen { $count ->
        [one] eine Karte
       *[other] zwei Karten
    }
climbing-played = { $name } spielt { $cards }
climbing-skipped = { $name } passt
climbing-lost-turn = Gleicher Wert: { $name } setzt aus
climbing-revolution =
    { $reversed ->
        [yes] Revolution! Die Rangfolge ist umgekehrt
       *[no] Es gilt wieder die übliche Rangfolge
    }
climbing-trick-won = { $name } macht den Stich
climbing-went-out = { $name } ist als { $place }. fertig

climbing-status =
    { $task ->
        [break] Die Runde ist vorbei. Gleich wird neu gegeben.
        [over] Die Partie ist vorbei.
        [give] { $name } wählt eine Karte für den Bettler.
        [give-two] { $name } wählt zwei Karten für den Bettler.
        [give-vice] { $name } wählt eine Karte für den Vizebettler.
        [give-both] { $name } und { $second } wählen, was sie zurückgeben.
        [match] { $name } muss mit { $top } gleichziehen, es schlagen oder passen.
        [first] { $name } hat 3♣ und spielt aus.
        [lead] { $name } spielt aus.
       *[beat] { $name } muss { $top } schlagen oder passen.
    }
climbing-status-you =
    { $task ->
        [give] **Du bist dran:** Gib dem Bettler eine beliebige Karte.
        [give-two] **Du bist dran:** Gib dem Bettler zwei beliebige Karten.
        [give-vice] **Du bist dran:** Gib dem Vizebettler eine beliebige Karte.
        [match] **Du bist dran:** Zieh mit { $top } gleich, schlag es oder passe.
        [first] **Du spielst aus,** weil du 3♣ hast: Leg eine bis vier Karten eines beliebigen Werts.
        [lead] **Du spielst aus:** Leg eine bis vier Karten eines Werts.
        [stuck] **Du bist dran:** Du kannst { $top } nicht schlagen, also passe.
       *[beat] **Du bist dran:** Schlag { $top } oder passe.
    }
climbing-status-reversed = Revolution: Niedrig schlägt hoch.
climbing-caption =
    { $task ->
        [break] Runde vorbei
        [over] Partie vorbei
        [give] Der Präsident gibt eine Karte
        [give-two] Der Präsident gibt zwei Karten
        [give-vice] Der Vize gibt eine Karte
        [give-both] Karten werden zurückgegeben
        [match] Gefragt: { $top } oder besser
        [lead]
            { $won ->
                [yes] Stich gemacht, neues Ausspiel
               *[no] Warten aufs Ausspiel
            }
       *[beat] Zu schlagen: { $top }
    }
climbing-caption-you =
    { $task ->
        [give] Gib eine Karte zurück
        [give-two] Gib zwei Karten zurück
        [give-vice] Gib eine Karte zurück
        [match] Du bist dran: { $top } oder besser
        [lead] Du spielst aus
        [stuck] Du kommst nicht über { $top }
       *[beat] Du bist dran: Schlag { $top }
    }

climbing-your-cards =
    { $count ->
        [0] Du hast keine Karten mehr.
       *[other] Deine Karten: { $cards }
    }
climbing-trade-president =
    { $done ->
        [yes] Du hast { $tribute } von { $name } bekommen und { $returned } zurückgegeben.
       *[no] Du hast { $tribute } von { $name } bekommen.
    }
climbing-trade-beggar =
    { $done ->
        [yes] Du hast { $tribute } an { $name } abgegeben und { $returned } zurückbekommen.
       *[no] Du hast { $tribute } an { $name } abgegeben.
    }

climbing-result = **Runde { $round } von { $rounds } ist vorbei**
climbing-result-president = { $name } ist **Präsident**
climbing-result-beggar = { $name } ist Bettler
climbing-result-seat = { $role }: { $name } +{ $points }, jetzt { $total }

## Broken rules

climbing-refused-no-round = Für die nächste Runde ist noch nicht gegeben.
climbing-refused-not-your-turn = Du bist nicht dran, sondern { $name }.
climbing-refused-already-out = Du hast in dieser Runde keine Karten mehr.
climbing-refused-locked = Du hast gepasst, und an diesem Tisch gilt das für den ganzen Stich.
climbing-refused-must-give = Erst wird getauscht: Gib so viele Karten zurück, wie du bekommen hast.
climbing-refused-nothing-to-give = Du hast nichts zurückzugeben. Das tut nur, wer vor einer Runde Karten bekommt.
climbing-refused-give-count =
    Gib so viele Karten zurück, wie du bekommen hast: { $count ->
        [one] eine
       *[other] zwei, in einem Zug
    }.
climbing-refused-leader-must-play = Du spielst aus und darfst deshalb nicht passen.
climbing-refused-not-held = { $cards } hast du nicht.
climbing-refused-mixed-ranks = Karten, die du zusammen spielst, müssen denselben Wert haben.
climbing-refused-joker-alone = Ein Joker wird allein gespielt. So schlägt er beliebig viele Karten.
climbing-refused-wrong-count =
    Du musst gleich viele Karten spielen: auf { $top } genau { $count ->
        [one] eine
       *[other] { $count }
    }.
climbing-refused-equal-rank = Derselbe Wert schlägt { $top } nicht; du brauchst einen höheren.
climbing-refused-lower-rank = Das ist niedriger als { $top }; du brauchst einen höheren Wert.
climbing-refused-not-even-equal = Das ist niedriger als { $top }; du brauchst denselben Wert oder einen höheren.
climbing-refused-reversed = In der Revolution brauchst du einen niedrigeren Wert als { $top }. Die 3 ist am besten, die 2 am schlechtesten.
