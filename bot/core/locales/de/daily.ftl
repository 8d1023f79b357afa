### The daily deal.

## Commands

command-daily-play = Die Karten des Tages spielen, für alle dieselben: ein Versuch, etwa drei Minuten
command-daily-results = Dein Ergebnis neben dem des Meisters, und die Rangliste
command-daily-here = Für Moderatoren: die Rangliste jeden Morgen in diesen Kanal stellen
argument-day = Heute, wenn du nichts wählst
argument-hour = Zum Beispiel: 8, 7:30, off
value-today = heute
value-yesterday = gestern

## Playing

greeting-daily = `{ $daily }play` – Das Spiel des Tages: dieselben Karten für alle, in etwa drei Minuten
daily-deal = Spiel des Tages
daily-of-game = { $game } des Tages
daily-table = Spiel des Tages { $date }
daily-dealt = Heute spielen alle diese Karten, auf deinem Platz. Du hast einen Versuch, ohne Tipps und ohne Uhr.
daily-dealt-by-dm = { $name }, deine Karten für **{ $game }** kommen per DM.
daily-resumed = Dein Versuch geht weiter, wo du aufgehört hast.
done-leave-kept = Dein Versuch wartet auf dich, bis sein Tag vorbei ist. Mit `{ $daily }play` geht er weiter.
button-daily-play = { $game } spielen

## Results

daily-heading = {""}**{ $name }** · { $date }
daily-own = Du: { $score }
daily-expert = Der Meister auf deinem Platz: { $score }
daily-score =
    {""}**{ $total }**{ $count ->
        [one] {""}
       *[other] {" "}({ $deals })
    }
daily-points =
    { $count ->
        [one] { $points } Punkt
       *[other] { $points } Punkte
    }
daily-unfinished = nicht beendet
daily-rank =
    { $field ->
        [one] { $is_final ->
            [yes] Sonst hat niemand diese Karten gespielt.
           *[no] Vor dir hat noch niemand diese Karten gespielt.
        }
       *[other] { $is_final ->
            [yes] Rang
           *[no] Bisher Rang
        } **{ $rank }** von { $field }, mit einer Quote von { $share }.
    }
daily-share = Zum Teilen: { $line }
daily-share-signs = { $signs } gegen den Meister
daily-share-rank = Rang { $rank } von { $field }
daily-share-streak = 🔥 { $count } Tage
daily-shared = { $name }: { $line }
daily-open = Dein Versuch ist noch offen. Mit `{ $daily }play { $game }` geht er weiter.
daily-void = Ich war nicht erreichbar, als dieser Tag endete, darum hat dein Versuch keinen Rang. Deine Serie geht weiter.
daily-not-played = Du hast diese Karten noch nicht gespielt. `{ $daily }play { $game }` teilt sie aus.
daily-nobody = Für diesen Tag hat hier niemand ein Ergebnis.
daily-next = Neue Karten gibt es { $when }.
daily-in = in { $length }
daily-how = `{ $room }review` prüft dein Spiel, und `{ $daily }results` in einem Raum teilt deine Zeile.
daily-others = Heute noch offen: { $commands }
daily-other = `{ $daily }{ $game }`
daily-more = … und { $count } weitere
daily-key = Jedes Blatt gegen den Meister: ▲ besser, = gleich, ▼ schlechter, × nicht beendet. Die Quote ist der Anteil aller, die du Blatt für Blatt schlägst; Gleichstand zählt halb.
daily-column-game = Spiel
daily-column-expert = vs. Meister
daily-column-share = Quote
button-results = Dein Ergebnis
button-daily-list = Rangliste { $game }
button-daily-resume = Weiterspielen
button-daily-share = Hier teilen
button-daily-yesterday = Gestern
button-daily-own = Mein Ergebnis

## The morning post

daily-section = **{ $game }**
daily-winners =
    🏆 { $game }: { $names }{ $count ->
        [one] {""}
       *[other] {" "}({ $count } haben gespielt)
    }
daily-server-streak =
    { $count ->
        [one] 🔥 Eine Serie beginnt: Spielt heute, damit sie weitergeht.
       *[other] 🔥 Hier wurde { $count } Tage in Folge gespielt.
    }
daily-invitation =
    { $buttons ->
        [yes] Neue Karten warten.
       *[no] Neue Karten warten: `{ $daily }bettler`, `{ $daily }president` oder `{ $daily }sheepshead`.
    }
daily-here-on =
    Jeden Tag um **{ $time }** Uhr ({ $zone }) stelle ich hier die neueste Rangliste zum Spiel des Tages ein, wenn jemand gespielt hat.
    So änderst du das: { $slash ->
        [yes] `{ $daily }here hour:8 zone:Berlin` oder `{ $daily }here hour:off`
       *[no] `{ $daily }here 8 Berlin` oder `{ $daily }here off`
    }.
daily-here-off = Ich stelle die Rangliste zum Spiel des Tages in diesem Server nicht mehr ein.

## In `stats`

daily-stats-streak =
    {""}**Spiel des Tages**: an { $days ->
        [one] 1 Tag
       *[other] { $days } Tagen
    } gespielt · Serie **{ $current }** (längste { $longest })
daily-stats-duels = Gegen { $name }: { $won } gewonnen, { $tied } unentschieden, { $lost } verloren

## Refusals

refused-daily-needs-chat = Das Spiel des Tages teilen sich alle, die denselben Bot nutzen, darum gibt es es nur auf Discord und Matrix.
refused-daily-game = Ein Spiel des Tages gibt es für { $games }.
refused-daily-used = Dieses Konto hatte heute schon seinen Versuch in { $game }. Neue Karten gibt es um Mitternacht UTC.
refused-daily-day = Nenne ein Spiel und `today`, `yesterday` oder ein Datum bis heute, etwa `2027-01-31`.
refused-daily-time = Nenne die Stunde und, wenn du magst, die Zeitzone, etwa `8` oder `7:30 Berlin`. `off` beendet die Beiträge.
refused-daily-no-result = Für diesen Tag hast du kein Ergebnis zum Teilen.
