## Commands

command-club-night = In diesem Kanal einen Spielabend ansetzen
command-club-league = Eine Liga ansetzen: Tage pro Runde, langsame Uhren
command-club-join = Anmelden, einchecken oder später einsteigen
command-club-leave = Abmelden oder aussteigen
command-club-standings = Der Stand dieses Abends oder des letzten
command-club-season = Eine Saison zeigen oder anlegen
command-club-start = Den Abend oder die nächste Runde jetzt beginnen
command-club-pause = Alle Tische anhalten
command-club-resume = Nach einer Pause weiterspielen
command-club-substitute = Einen Platz an jemand anderen geben
command-club-correct = Punkte öffentlich berichtigen
command-club-end = Den Abend vorzeitig beenden oder absagen
command-club-organiser = Jemanden in die Turnierleitung berufen
command-club-zone = Die Zeitzone des Vereins festlegen
argument-night = Der Code des Abends, wenn er anderswo ist
argument-club-past-night = Der Code unter dem Endstand, wenn es nicht der letzte Abend ist
argument-club-start = Zum Beispiel: jetzt, Freitag 19 Uhr, jeden Freitag 19:30
argument-club-rounds = Wie viele Runden; sonst 3
argument-club-length = Das Zeitlimit einer Runde, etwa 30 min
argument-league-length = Das Zeitlimit einer Runde; sonst 7 Tage
argument-club-hands = Wie viele Spiele eine Runde hat
argument-club-rules = Der Name eines Satzes von Hausregeln
argument-club-seating = Wer mit wem am Tisch sitzt
argument-club-duplicate = Alle Tische bekommen dieselben Karten
argument-club-name = Ein Name dafür
argument-club-out = Wer den Platz abgibt
argument-club-substitute = Wer ihn übernimmt; sonst ein Computer
argument-club-points = Zum Beispiel: +2 oder -4
argument-club-reason = Der Grund, für alle zu lesen
argument-club-export = Als CSV-Datei
argument-club-season = Ihr Name; sonst die laufende
argument-club-from = Zum Anlegen: der erste Tag, etwa 1.1.2027
argument-club-to = Zum Anlegen: der letzte Tag
argument-club-best = Nur so viele der besten Abende zählen
argument-club-season-game = Nur die Abende mit diesem Spiel zählen
argument-club-scoring = Was ein Abend wert ist
argument-club-remove-season = Entfernen, sofern sie nicht vorbei ist
argument-club-remove-organiser = Das Recht wieder entziehen
value-mixed = jede Runde neue Gegner
value-standing = nach dem Stand
value-places = seine Plätze
value-points = seine Punkte

## The sign-up, and where a night stands

club-title =
    { $league ->
        [yes] { $game }-Liga
       *[no] { $game }-Abend
    }
club-headline = **{ $title }** · { $state }
club-sign-up = Anmeldung
club-check-in = Check-in
club-round = Runde { $round } von { $rounds }
club-break =
    { $round ->
        [0] beginnt gleich
       *[other] Pause
    }
club-called-off = abgesagt
club-called-off-why =
    { $had_too_few ->
        [yes] Es braucht { $fewest } Leute.
       *[no] {""}
    }
club-no-more-weeks = Das war { $weeks } Wochen in Folge so, darum ist kein weiterer Termin geplant.
club-time =
    am { $weekday ->
        [1] Montag
        [2] Dienstag
        [3] Mittwoch
        [4] Donnerstag
        [5] Freitag
        [6] Samstag
       *[7] Sonntag
    }, { $date }, um { $time } ({ $zone })
club-by-its-clocks = Ortszeit
club-starts =
    Beginn { $when }{ $weekly ->
        [yes] , danach jede Woche.
       *[no] .
    }
club-starts-by-hand = Es geht los, wenn die Turnierleitung startet.
club-format =
    { $game }: { $rounds ->
        [one] 1 Runde
       *[other] { $rounds } Runden
    } mit { $hands ->
        [one] 1 Spiel
       *[other] { $hands } Spielen
    }; nach { $length } wird nicht mehr gegeben.{ $by_standing ->
        [yes] {" "}Gesetzt wird nach dem Stand.
       *[no] {""}
    }
club-duplicate = Duplicate: Alle Tische bekommen dieselben Karten, und gleiche Plätze werden verglichen.
club-signed-up = **Angemeldet ({ $count }):** { $names }
club-checked-in = **Eingecheckt ({ $count }):** { $names }
club-not-checked-in = **Noch nicht eingecheckt ({ $count }):** { $names }
club-and-more = und { $more } weitere
club-how =
    { $begun ->
        [yes]
            { $buttons ->
                [yes] Später dran oder wieder da? Drück **Mitspielen**.
               *[no] Später dran oder wieder da? Tipp `{ $club }join`. Mit `{ $club }leave` steigst du aus.
            }
       *[no]
            { $buttons ->
                [yes]
                    { $check_in ->
                        [yes] Drück **Einchecken**, dann bekommst du einen Platz.
                       *[no] Drück **Mitspielen**.
                    } **Start** ist für die Turnierleitung.
               *[no]
                    Mit `{ $club }join` { $check_in ->
                        [yes] checkst du ein und bekommst einen Platz
                       *[no] spielst du mit
                    }, mit `{ $club }leave` meldest du dich ab. Die Turnierleitung kann `{ $club }start` tippen.
            }
    }
club-code =
    Auf { $platform }: { $slash ->
        [yes] `{ $club }join night:{ $code }`
       *[no] `{ $club }join { $code }`
    }
club-next-round = Runde { $round } beginnt { $when }.
club-soon = gleich
club-paused = **Pause** auf Wunsch der Turnierleitung.
club-ending = Die laufenden Spiele sind die letzten.
club-table = Tisch { $table }
club-table-line =
    { $done ->
        [yes] ✓ { $name }: { $people }
       *[no] { $name }: { $people }
    }
club-tables-done = { $done } von { $count } Tischen sind fertig.
club-thread-name = Tisch { $table } · { $title }
club-table-name = Runde { $round }, Tisch { $table }
button-club-check-in = Einchecken
button-club-standings = Rangliste
button-club-export = CSV
button-club-end = Beenden
button-club-end-all = Beenden, auch die kommenden Wochen

## Standings

club-final = Endstand
club-after = nach Runde { $round } von { $rounds }
club-line = { $place }. { $name } { $record }
club-record =
    {""}**{ $average }** ({ $points } in { $hands ->
        [one] 1 Spiel
       *[other] { $hands } Spielen
    })
club-more-players = `{ $club }standings` zeigt { $more } weitere.
club-no-scores = Noch gibt es keine Punkte.
club-order =
    { $duplicate ->
        [yes] Es zählt, wie du gegen die anderen mit deinen Karten abschneidest.
       *[no] Es zählen die Punkte pro Spiel.
    } Bei Gleichstand entscheiden mehr Punkte, dann mehr Spiele mit Pluspunkten.
club-corrected-mark = * Berichtigt.
club-short-mark = † Hat weniger als die Hälfte der Spiele gespielt und steht darum hinter den anderen.
club-column-average = Schnitt
club-column-percent = Wertung
club-column-points = Punkte
club-column-hands = Spiele
club-column-score = Wertung
club-column-nights = Abende
club-column-wins = Siege
club-won =
    🏆 { $names } { $count ->
        [one] gewinnt.
       *[other] teilen sich den Sieg.
    }
club-final-how =
    { $buttons ->
        [yes] {""}
       *[no] `{ $club }standings export` speichert die Rangliste.
    }
club-seed = Der Code des Abends ist { $code }, sein Seed war { $seed }
club-file = Die Rangliste, für eine Tabellenkalkulation
club-exported = Die Rangliste steht in `{ $file }`.
club-season-nights =
    { $nights ->
        [one] 1 Abend
       *[other] { $nights } Abende
    }
club-season-record =
    {""}**{ $score }** ({ $nights ->
        [one] 1 Abend
       *[other] { $nights } Abende
    }, { $wins } gewonnen)
club-season-days = { $first } bis { $last }
club-season-order =
    { $by_points ->
        [yes] Ein Abend bringt seine Punkte.
       *[no] Ein Abend bringt 1, dazu 1 für alle, die hinter dir liegen.
    }{ $best ->
        [0] {""}
        [one] {" "}Dein bester Abend zählt.
       *[other] {" "}Deine besten { $best } zählen.
    } Bei Gleichstand entscheiden mehr Siege.
club-other-seasons = Weitere Saisons: { $others }

## News

club-news-reminder = ⏰ **{ $title }** beginnt { $when }. Vorher bitte ich zum Check-in.
club-news-check-in =
    ✋ **{ $title }** beginnt { $when }. { $buttons ->
        [yes] Drück **Einchecken**
       *[no] Tipp `{ $club }join { $code }`
    }, dann bekommst du einen Platz.
club-news-seated = **Runde { $round }, Tisch { $table }.** Nach { $length } wird nicht mehr gegeben.
club-news-signed-up = Du bist bei **{ $title }** dabei. Deine Karten kommen hierher.
club-news-absent =
    Du warst am Ende der Runde weg, darum geht **{ $title }** ohne dich weiter. { $buttons ->
        [yes] Drück **Mitspielen**
       *[no] Tipp `{ $club }join { $code }`
    }, um wieder einzusteigen.
club-news-busy = Eine Runde von **{ $title }** hat begonnen, aber du sitzt an einem anderen Tisch. Sobald du frei bist, bekommst du den Platz eines Computers oder einen in der nächsten Runde.
club-news-paused =
    { $is_paused ->
        [yes] ⏸ { $by } hat **{ $title }** angehalten. Alle Uhren stehen.
       *[no] ▶ { $by } lässt **{ $title }** weiterlaufen.
    }
club-news-substituted =
    { $has_one ->
        [yes] { $by } wechselt { $substitute } für { $out } ein, ab dem nächsten Spiel.
       *[no] { $by } nimmt { $out } ab dem nächsten Spiel aus **{ $title }** heraus.
    }
club-news-corrected = ✏ { $by } hat die Punkte von { $name } bei **{ $title }** um **{ $points }** berichtigt. Das ist jetzt Platz { $place }.
club-reason = Grund: { $reason }
club-news-ended =
    { $begun ->
        [yes] { $by } hat **{ $title }** vorzeitig beendet. Die bisherigen Spiele zählen.
       *[no] { $by } hat **{ $title }** abgesagt.
    }
club-news-over = **{ $title }** ist vorbei, und du bist auf Platz { $place } von { $places }. `{ $club }standings` zeigt die Rangliste.
club-news-table-lost = An Tisch { $table } von **{ $title }** ist mir ein Fehler unterlaufen, und seine Spiele dieser Runde zählen nicht. Wer dort saß, bekommt in der nächsten wieder einen Platz. Die Turnierleitung kann mit `{ $club }correct` Punkte nachtragen.
club-news-called-off = **{ $title }** ist abgesagt.

## Answers

done-club = Erledigt.
done-club-night = Die Anmeldung ist offen.
done-club-join =
    { $what ->
        [early] Du bist für **{ $title }** angemeldet. Beginn ist { $when }. Ich erinnere dich an den Check-in.
        [checked-in] Du bist eingecheckt. **{ $title }** beginnt { $when }.
        [late] Du bist dabei. Du bekommst zum nächsten Spiel den Platz eines Computers, sonst einen in der nächsten Runde.
       *[signed-up] Du bist für **{ $title }** angemeldet. Deine Karten kommen, sobald es losgeht.
    }
done-club-back = Du hast deinen Platz, und deine Karten sind in deinem privaten Chat mit mir.
done-club-leave =
    { $begun ->
        [yes] Du bist bei **{ $title }** ausgestiegen. Deine Punkte bleiben, und du kannst wieder einsteigen.
       *[no] Du bist von **{ $title }** abgemeldet.
    }
done-club-season-removed = Die Saison { $name } ist entfernt. Ihre Abende bleiben.
club-end-question =
    { $begun ->
        [yes] **{ $title }** beenden? Jeder Tisch spielt sein Spiel zu Ende, dann steht das Ergebnis fest.
       *[no] **{ $title }** absagen?
    }
club-end-how =
    { $buttons ->
        [yes] {""}
       *[no]
            Tipp `{ $club }end confirm`{ $weekly ->
                [yes] {" "}oder `{ $club }end all`, um auch die kommenden Wochen abzusagen.
               *[no] .
            }
    }
club-organisers =
    { $any ->
        [yes] Neben den Moderatoren dürfen Spielabende leiten: { $names }
       *[no] Hier dürfen nur Moderatoren Spielabende leiten. Weitere berufen sie mit `{ $club }organiser`.
    }
club-organiser-unknown = jemand, der noch nicht gespielt hat
club-zone = Zeiten gelten hier für { $name }. Dort ist es jetzt { $time }.

## Refusals

refused-club-channel = Das geht nur in einem Kanal oder Raum, in dem ich Mitglied bin.
refused-club-organiser = Das kann nur die Turnierleitung: Moderatoren, und wen sie mit `{ $club }organiser` berufen haben.
refused-club-one-at-a-time = Dieser Kanal hat schon einen Spielabend. Nimm einen anderen Kanal, oder beende ihn mit `{ $club }end`.
refused-club-too-many = Ein Server kann { $most } Abende und Ligen zugleich haben.
refused-club-game = Nenn das Spiel: `sheepshead`, `bettler` oder `president`.
refused-club-length =
    Eine Runde dauert { $least } bis { $most }. { $league ->
        [yes] Für kürzere gibt es `{ $club }night`.
       *[no] Für Runden über Tage gibt es `{ $club }league`.
    }
refused-club-clock =
    { $league ->
        [yes] Eine Liga braucht mindestens eine Stunde Bedenkzeit.
       *[no] Ein Abend braucht weniger als eine Stunde Bedenkzeit. Für langsame Uhren gibt es `{ $club }league`.
    }
refused-club-throws-in = Bei Duplicate darf kein Spiel zusammengeworfen werden, sonst bekämen die Tische verschiedene Karten. Spielt ohne `misdeal` und `no-pick=doubler`.
refused-club-zone = Dieser Verein hat noch keine Zeitzone. Moderatoren legen sie so fest: `{ $club }zone Berlin`
refused-club-none = Ich finde keinen solchen Spielabend. Gib seinen Code an, oder setz mit `{ $club }night` einen an.
refused-club-several = Du bist bei mehreren Abenden dabei. Gib den Code an, oder frag in dessen Kanal.
refused-club-too-often = Du hast dich in kurzer Zeit mehrmals angemeldet. Versuch es in { $seconds } s noch einmal.
refused-club-over = Dieser Abend ist vorbei.
refused-club-full = Der Abend ist mit { $most } Leuten voll.
refused-club-too-slow = Die Anmeldung ist voll. Auf { $platform } trägt das Ratenlimit meines Kontos keinen weiteren Tisch: Ein Zug würde { $seconds } s auf seine Karten warten. Wer den Bot betreibt, kann das Limit aufheben lassen.
refused-club-not-in =
    { $is_own ->
        [yes] Du bist bei diesem Abend nicht dabei.
       *[no] Diese Person ist bei diesem Abend nicht dabei.
    }
refused-club-too-few = Es braucht { $fewest } Anwesende, und da sind { $count }.
refused-club-not-begun = Der Abend hat noch nicht begonnen.
refused-club-round-goes-on = Eine Runde läuft. Die nächste folgt von selbst.
refused-club-paused =
    { $is_paused ->
        [yes] Der Abend ist schon angehalten.
       *[no] Der Abend ist nicht angehalten.
    }
refused-club-nobody-named = Nenn jemanden von diesem Abend, wie in der Anmeldung oder mit einer Erwähnung.
refused-club-substitute-not-in = Wer einspringt, muss sich erst für den Abend anmelden.
refused-club-substitute-plays = Wer einspringen soll, hatte in dieser Runde schon einen Platz.
refused-club-correction = Nenn eine Person und die Punkte, höchstens { $most } nach oben oder unten: `{ $club }correct Anna +2`
refused-club-no-score = Diese Person hat noch keine Punkte.
refused-club-corrections = Mehr Berichtigungen kann dieser Abend nicht haben.
refused-club-no-season =
    { $has_others ->
        [yes] Es gibt keine Saison mit diesem Namen. `{ $club }season` zeigt alle.
       *[no] Es gibt noch keine Saison. Die Turnierleitung legt eine an: `{ $club }season Frühling from 1.3.2027 to 31.5.2027`
    }
refused-club-season = Eine Saison braucht einen ersten und einen letzten Tag, höchstens zwei Jahre später: `{ $club }season Frühling from 1.3.2027 to 31.5.2027`
refused-club-season-over = Diese Saison ist vorbei und bleibt, wie sie ist.
refused-time-word = { $word } kann ich nicht als Teil eines Tages oder einer Uhrzeit lesen. Versuch `Freitag 19 Uhr` oder `8.1.2027 19:00`.
refused-time-missing = Gib eine Uhrzeit an, etwa `Freitag 19 Uhr`, `jeden Freitag 19:30` oder `in 2 Stunden`.
refused-time-half = Meinst du { $hour } Uhr morgens oder abends? Schreib `{ $hour } Uhr` oder `{ $later } Uhr`.
refused-time-past = Diese Zeit ist schon vorbei.
refused-time-far = Das ist mehr als ein Jahr entfernt.
refused-date-missing = Gib ein Datum an, etwa `8. Januar` oder `8.1.2027`.
refused-date-order = Da kann ich Tag und Monat nicht unterscheiden. Schreib `8. Januar` oder `8.1.2027`.
refused-date = Dieses Datum gibt es nicht.
refused-date-weekday = Dieses Datum fällt nicht auf diesen Wochentag.
