### Slow play: clocks, quiet hours, days away and pings.

## Commands

command-notify = Lass dich anpingen, wenn hier jemand einen Tisch eröffnet oder ein Spiel sucht
command-timezone = Deine Zeitzone festlegen, für deine Ruhezeit
command-quiet = Die Stunden festlegen, in denen nichts pingt und langsame Uhren stehen
command-away = Deine langsamen Uhren und Pings für einige Tage anhalten
argument-zone = Zum Beispiel: Berlin, Wien, UTC+2
argument-hours = Zum Beispiel: 22-7, 23:30-8, off
argument-days = Zum Beispiel: 3, 1 Woche, off

## Clocks

clock-range = eine Dauer von 30 s bis 7 Tagen, etwa `90s`, `5m`, `2h` oder `3 Tage`
clock-is =
    { $clock } pro Zug{ $slow ->
        [yes] , langsames Spiel
       *[no] {""}
    }
reminder-bare = { $name }, du bist dran.
reminder-window = { $name }, der Tisch fragt dich etwas. Dein Schweigen gilt { $when } als Nein.
reminder-in = nach Ablauf deiner Zeit (noch { $length })
absent-quiet = 🌙 Die Uhr steht für { $names }: Ruhezeit.
absent-away = 🧳 Die Uhr steht für { $names }: abwesend, spätestens { $when } zurück.
absent-on = am { $date }
pause-ends = Die Pause endet { $when } von selbst.
pause-ends-soon = binnen einer Stunde

## News of a slow table

slow-full = Der Tisch hat genug Spieler und beginnt, sobald alle bereit sind.
slow-begun = {""}**Das Spiel hat begonnen.** Ich melde mich, wenn du dran bist.
slow-moved =
    Jemand brauchte den Kanal für einen neuen Tisch, darum geht deiner hier weiter.{ $open ->
        [yes] {" "}Andere können weiter mit seinem Code beitreten, und der Gastgeber kann mit `{ $cmd }start` beginnen.
       *[no] {""}
    }
slow-expired = In der Lobby ist eine Woche lang nichts geschehen, darum ist sie geschlossen.
slow-missed = An deinem Tisch gab es Neues, während ich still war.

## Time zones, quiet hours and days away

zone-is = Deine Zeitzone ist **{ $name }**; dort ist es { $time } Uhr.
zone-unset = Du hast noch keine Zeitzone, darum gilt UTC. So legst du deine fest: `{ $match }timezone Berlin`.
quiet-is = Deine Ruhezeit ist **{ $hours }**. Dann pingt dich nur ein schneller Tisch an, und deine langsamen Uhren stehen. `{ $match }quiet off` hebt sie auf.
quiet-unset = Du hast keine Ruhezeit. Bis zu { $most } Stunden am Tag, etwa mit `{ $match }quiet 22-7`, können Pings warten und deine langsamen Uhren stehen.
quiet-pending =
    Für Pings gilt deine Änderung sofort, **für Uhren erst ab { $date }, { $time } Uhr**.{ $quiet ->
        [yes] {" "}Bis dahin kann ein langsamer Zug ablaufen, während ich still bin; `{ $match }turns` zeigt, was wartet.
       *[no] {""}
    }
button-quiet-off = Keine Ruhezeit
away-until = Du bist bis { $date }, { $time } Uhr ({ $zone }) **abwesend**. Deine langsamen Uhren stehen, und Pings warten. Ziehen kannst du trotzdem. Mit `{ $match }away off` bist du früher zurück.
away-unset = Du bist nicht abwesend. `{ $match }away 3` hält deine langsamen Uhren und Pings drei Tage lang an.
away-left = Übrige Tage: { $count } von { $most }. Alle { $every } Tage kommt einer zurück.
button-away =
    { $count ->
        [one] 1 Tag
       *[other] { $count } Tage
    }
button-away-off = Jetzt beenden
refused-no-pings = Das ist fürs Spielen im Chat. Hier pingt dich nichts an.
refused-zone = Eine Zeitzone „{ $typed }“ kenne ich nicht. Versuch ihre größte Stadt, etwa `Berlin` oder `New York`, oder einen Abstand wie `UTC+2`.
refused-hours = Gib Anfang und Ende an, etwa `{ $match }quiet 22-7` oder `{ $match }quiet 22:30 bis 7`, oder `off`.
refused-hours-too-long = Das wären { $length }, und die Ruhezeit dauert höchstens { $most } Stunden. Zehn Uhr abends ist `22`.
refused-days = Gib 1 bis { $most } Tage an, etwa `{ $match }away 3`, oder `off`.
refused-too-few-days =
    { $count ->
        [0] Du hast keine Tage mehr übrig.
        [one] Du kannst nur einen Tag abwesend sein.
       *[other] Du kannst nur { $count } Tage abwesend sein.
    } Alle { $every } Tage kommt einer zurück.

## Pings for new games

notify-on = Ich pinge dich per DM an, wenn jemand auf dem Server einen Tisch eröffnet oder ein Spiel sucht: höchstens { $most }-mal am Tag und nie in deiner Ruhezeit. `{ $match }notify off` beendet das.
notify-off =
    { $everywhere ->
        [yes] Ich pinge dich auf keinem Server mehr wegen neuer Spiele an.
       *[no] Ich pinge dich nicht mehr wegen neuer Spiele auf diesem Server an.
    }
notify-table =
    { $name } hat in { $place } einen Tisch für **{ $game }** eröffnet{ $slow ->
        [yes] . Bedenkzeit pro Zug: { $clock }
       *[no] .
    }
notify-seek =
    { $name } sucht in { $place } eine { $slow ->
        [yes] langsame
       *[no] schnelle
    } Partie **{ $game }**.
notify-how =
    { $buttons ->
        [yes] {""}
       *[no] Tipp `{ $cmd }{ $join }`, um mitzuspielen, oder `{ $match }notify off`, um diese Pings zu beenden.
    }
button-notify-off = Keine Pings mehr
refused-notify-needs-server = Verwende `{ $match }notify` auf dem Server, von dem du hören willst.
players-available = {""}**verfügbar**
players-seeking = sucht { $games }
