# German says "du". What is typed stays English: commands, option keys and moves.
# match: Partie · a deal played out: Spiel · cards held: Blatt · host: Gastgeber · DM: DM

## Commands. Discord shows these in its menu, so each is at most 100 characters.

group-room = Das Kartenzimmer
group-daily = Das Blatt des Tages: dieselben Karten für alle
group-club = Spielabende, Ligen und Saisons
group-match = Mitspieler finden und deine Tische im Blick behalten
group-table = Den Tisch leiten
group-mod = Für Moderatoren: Spiele, Chat und Sperren auf diesem Server

command-create = Hier einen Tisch eröffnen
command-join = Platz nehmen, hier oder mit dem Code eines Tisches
command-ready = Sagen, dass du bereit bist
command-start = Freie Plätze mit Computern besetzen und losspielen
command-leave = Den Tisch verlassen; ein Computer vertritt dich
command-back = An deinen Platz zurückkehren
command-rematch = Revanche mit denselben Leuten
command-hand = Deine Karten zeigen
command-table = Den Tisch zeigen
command-rules = So wird gespielt
command-highscores = Die Besten, hier oder insgesamt
command-house = Hausregeln zeigen, speichern, importieren oder abschalten
command-help = Die Befehle zeigen oder ein Wort nachschlagen
command-list = Tische zum Mitspielen oder Zuschauen
command-players = Wer wo sitzt und wer zuletzt aktiv war
command-watch = Einen fremden Tisch hier zeigen, ohne Handkarten
command-whisper = Jemandem eine private Nachricht zuflüstern
command-reply = Auf das letzte Flüstern antworten
command-say = Allen an deinem Tisch etwas sagen
command-shout = Etwas überallhin rufen, wo der All-Chat an ist
command-block = Jemanden blockieren oder die Blockierten zeigen
command-unblock = Jemanden nicht mehr blockieren
command-name = Deinen Spielernamen wählen
command-link = Deine Konten auf zwei Plattformen verknüpfen
command-unlink = Deine Konten trennen; dieses behält die Punkte
command-settings = Deine Sprache, Hinweise, Karten und Flüstern
command-stats = Bilanz, Wertung, Genauigkeit und Ergebnisse nach Rolle
command-history = Deine Partien zeigen
command-replay = Eine Partie offen nachspielen, exportieren oder animieren
command-verify = Prüfen, ob in einer Partie fair gegeben wurde
command-privacy = Was über dich gespeichert ist
command-forget = Deinen Namen, deine Konten und Punkte löschen
command-report = Missbrauch den Moderatoren melden; mit „operator“ am Anfang meinem Betreiber
command-policy = Zeigen, was auf diesem Server gilt
command-games = Spiele in diesem Kanal, nur hier oder überall erlauben
command-allchat = Rufe in diesem Kanal zeigen
command-defaults = Die Standardoptionen eines Spiels festlegen
command-default-hand = Karten per DM oder im Kanal zeigen, wenn jemand nichts wählt
command-language = Die Sprache der Tische dieses Servers festlegen
command-outsiders = Leute von außerhalb mitspielen und zuschauen lassen
command-ban = Jemanden hier für Tische und Chats sperren
command-unban = Eine Sperre aufheben
command-reports = Meldungen lesen oder hier anzeigen lassen
command-polls = Jeden Zug als Umfrage antippen: `polls on` oder `polls off`
command-aside = Dein Solospiel beiseitelegen
command-options = Die Optionen zeigen oder ändern
command-computer = Einen Computer dazusetzen
command-password = Das Passwort setzen oder entfernen
command-kick = Spieler oder Zuschauer entfernen
command-admit = Einen Platz hinzufügen
command-switch = Zum größeren Spiel wechseln
command-pause = Die Partie anhalten
command-resume = Nach einer Pause weiterspielen
command-stop = Gemeinsam früher aufhören
command-close = Den Tisch schließen oder aufgeben
command-detach = Fremden Tisch hier ausblenden

argument-code = Der Code aus der Lobby eines anderen Tisches
argument-player = Ein Name, eine Erwähnung oder eine Platznummer
argument-changes = Zum Beispiel: seats=3 clock=5m
argument-do = Was zu tun ist; ohne Angabe kommt die Liste der Regelsätze
argument-set = Der Name des Regelsatzes
argument-rule = Für an und aus: etwa 2 oder mauer
argument-choice = Deine Wahl
argument-page = Eine Seitenzahl
argument-person = Ein Name, ein #Tag oder eine Erwähnung
argument-text = Was du sagen willst
argument-own-name = Dein neuer Name, oder - für den deines Kontos
argument-link-code = Der Code, den dein anderes Konto bekommen hat
argument-match = Ihre Nummer in deiner Liste. Bei replay geht auch 2 15 für einen Schritt, 2 export oder 2 animate
argument-defaults = Zum Beispiel: sheepshead crack no-pick=doubler oder sheepshead none
argument-reports = here, off oder eine Seitenzahl
argument-public = Den Tisch auch auf anderen Servern auflisten
argument-last = Deine Optionen vom letzten Mal nehmen
argument-period = Ein Monat oder ein Jahr
argument-post = Die Liste dem ganzen Kanal zeigen
argument-name = Ein Name für den Tisch
argument-password = Den Tisch schützen; das Passwort wird privat abgefragt

## Options

option = { $name }: { $value }
option-seats = Plätze
option-seats-help = Wie viele mitspielen, Computer eingeschlossen
option-rules = Hausregeln
option-rules-help = Der Name eines Regelsatzes, etwa spitz
option-level = Computer
option-level-help = Wie gut die Computer spielen
option-clock = Bedenkzeit
option-clock-help = Zeit für einen Zug, bis ein Computer ihn macht; solo läuft keine Uhr
value-on = an
value-off = aus
value-none = keine
value-list = auflisten
value-show = zeigen
value-save = die Regeln dieses Tisches speichern
value-export = exportieren
value-import = importieren
value-delete = löschen
value-overall = insgesamt
value-computers = gegen Computer
value-overall-computers = insgesamt, gegen Computer
value-confirm = bestätigen
value-only = nur hier
value-everywhere = überall
value-auto = automatisch
value-en = English
value-de = Deutsch
value-dm = per DM
value-channel = im Kanal
value-classic = klassisch
value-ocean = Meer
value-forest = Wald
value-night = Nacht
value-known = von Bekannten
value-anyone = von allen
value-local = wie man hier spielt
value-hard = stark
value-expert = meisterlich
value-easy = leicht
value-normal = normal
span =
    { $count } { $unit ->
        [days]
            { $count ->
                [one] Tag
               *[other] Tage
            }
        [hours] Std.
        [minutes] Min.
       *[seconds] s
    }

## Help

command-line =
    { $group ->
        [room] `{ $room }{ $name }`
        [match] `{ $match }{ $name }`
        [table] `{ $manage }{ $name }`
        [mod] `{ $mod }{ $name }`
        [daily] `{ $daily }{ $name }`
        [club] `{ $club }{ $name }`
       *[game] `{ $cmd }{ $name }`
    }
greeting = Hallo! Ich gebe Karten. Eröffne einen Tisch, mit Freunden oder allein gegen Computer:
greeting-game = `{ $gamecmd }create` – { $about }
greeting-help = `{ $room }help` zeigt alle Befehle.
greeting-direct =
    Hallo! Hierher kommen deine Karten, und hier kannst du das `{ $cmd }` vor Befehlen und Zügen weglassen.
    Mit `create` und dann `start` spielst du gegen Computer. `help` zeigt alle Befehle.
help-start =
    {""}**{ $game } spielen**
    { $buttons ->
        [yes] `{ $gamecmd }create` eröffnet einen Tisch. Freunde drücken Mitspielen und Bereit; allein drückst du Start.{ $race ->
            [yes] {""}
           *[no] {" "}Deine Karten kommen per DM, wo du Züge auch tippen kannst.
        }
       *[no]
            { $invites ->
                [yes] `{ $gamecmd }create` eröffnet einen Tisch. Freunde tippen `{ $cmd }join` und `{ $cmd }ready`; allein tippst du `{ $cmd }start`.{ $race ->
                    [yes] {""}
                   *[no] {" "}Deine Karten kommen im privaten Chat mit mir, wo du auch deine Züge tippst.
                }
               *[no] `{ $gamecmd }create` eröffnet einen Tisch, und `{ $cmd }start` beginnt die Partie.
            }
    }
help-moves = Züge: { $moves }
help-other-games = Die anderen Spiele: { $games }
help-game = `{ $gamecmd }rules`
help-table = {""}**Am Tisch**
help-room = **Das Kartenzimmer**
help-match = **Ein Spiel finden**
help-daily = **Das Blatt des Tages**
help-club = **Spielabende**
help-mod = **Für Moderatoren**
help-more =
    { $buttons ->
        [yes] Die Knöpfe unten zeigen den Rest.
       *[no] `{ $room }help match` findet Mitspieler. `{ $room }help room` zeigt Listen, Chats, Punkte und Einstellungen. Außerdem: `{ $room }help daily`, `{ $room }help club`, `{ $room }help mod`.
    }
help-line = { $command } – { $what }

## Highscores

highscores = **Bestenliste: { $game }**
highscores-scope =
    { $overall ->
        [yes] insgesamt
       *[no] hier
    }, { $solo ->
        [yes] gegen Computer
       *[no] unter Menschen
    }
highscores-how =
    { $buttons ->
        [yes] {""}
       *[no]
            { $periods ->
                [yes] Mit `overall`, `computers`, `monat`, `jahr` oder `2026-11` dahinter kommen die anderen Listen.
               *[no] Mit `overall` oder `computers` dahinter kommen die anderen Listen.
            }
    }
highscores-own = ← **du**
highscores-absent = Du stehst noch nicht auf dieser Liste.
highscores-none-then = In dieser Zeit hat keine Partie gezählt.
highscores-posted = Geteilt von { $name }
period-all = alle Zeiten
period-month =
    { $month ->
        [1] Januar
        [2] Februar
        [3] März
        [4] April
        [5] Mai
        [6] Juni
        [7] Juli
        [8] August
        [9] September
        [10] Oktober
        [11] November
       *[12] Dezember
    } { $year }
highscores-provisional = Eine Wertung mit ? ist vorläufig.
highscores-nameless = Spieler von anderswo bleiben namenlos, wenn sie in `{ $room }settings` nicht `public-name` einschalten.
column-best = Rekord
column-average = Je Spiel
column-points = Punkte
column-wins = Siege
column-matches = Partien
column-median = Median
column-rating = Wertung
record-rating = Wertung { $rating }
highscores-none = Noch hat keine Partie gezählt. `{ $gamecmd }create` beginnt eine.
highscores-line = { $rank }. { $name }: { $record }
record-best = Rekord **{ $best }** ({ $times }×)
record-average =
    {""}**{ $average }** je Spiel in { $telling ->
        [yes] {""}
       *[no] nur{" "}
    }{ $hands ->
        [one] 1 Spiel
       *[other] { $hands } Spielen
    }
record-wins =
    { $wins ->
        [one] 1 Sieg
       *[other] { $wins } Siege
    } · { $matches ->
        [one] 1 Partie
       *[other] { $matches } Partien
    }
record-reaction = bester Median { $time }
seconds = { $count } s
decimal-mark = ,
nameless = Namenlos

## Rule sets

house-built-in = **Eingebaut**
house-saved =
    { $count ->
        [0] Hier ist noch nichts gespeichert.
       *[other] **Hier gespeichert**
    }
house-line =
    `{ $name }`{ $described ->
        [yes] {" "}– { $about }
       *[no] {""}
    }
house-how =
    { $slash ->
        [yes] Spiel einen mit `{ $gamecmd }create rules:NAME`. `{ $cmd }house` speichert auch die Regeln deines Tisches, zeigt, exportiert, importiert, löscht und schaltet Regeln ab.
       *[no] Spiel einen mit `{ $gamecmd }create rules=NAME`. `{ $cmd }house save NAME` speichert die Regeln deines Tisches; dazu gibt es `show`, `export`, `import`, `delete`, `off` und `on`.
    }
house-off = Aus: { $names }
house-show =
    { $count ->
        [0] Der Regelsatz `{ $name }` setzt nur Optionen, und die kannst du am Tisch ändern.
       *[other] **Die Regeln von** `{ $name }`
    }
house-show-line =
    `{ $name }`{ $on ->
        [yes] {""}
       *[no] {" "}**(aus)**
    } – { $text }
house-show-how =
    { $slash ->
        [yes] `{ $gamecmd }house do:off set:{ $name } rule:{ $rule }` schaltet eine Regel aus, `do:on` wieder an.
       *[no] `{ $cmd }house off { $name } { $rule }` schaltet eine Regel aus, `on` wieder an.
    }
house-export = Der Regelsatz `{ $name }`. Für einen eigenen änderst du Namen und Regeln und importierst ihn.
button-import = Importieren
import-title = Regelsatz importieren
import-label = Der Regelsatz als TOML
import-question = Füg den Regelsatz hier ein, als TOML in einer Nachricht.
import-otherwise =
    { $buttons ->
        [yes] Drück den Knopf, um den Regelsatz einzufügen.
       *[no] Füg den Regelsatz in unserem privaten Chat ein, oder hier in den Zeilen unter `{ $cmd }house import`.
    }
done-house-save =
    Der Regelsatz `{ $name }` ist gespeichert. Du spielst ihn mit { $slash ->
        [yes] `{ $gamecmd }create rules:{ $name }`
       *[no] `{ $gamecmd }create rules={ $name }`
    }.
done-house-switch =
    Regel `{ $rule }` von `{ $name }` ist { $on ->
        [yes] an
       *[no] aus
    }. Tische, die schon offen sind, behalten ihre Regeln.
done-house-copy =
    `{ $original }` ist eingebaut und bleibt, wie es ist; die Änderung steht in einer Kopie. Du spielst sie mit { $slash ->
        [yes] `{ $gamecmd }create rules:{ $name }`
       *[no] `{ $gamecmd }create rules={ $name }`
    }.
rules-of-table = An Tisch `{ $code }`:
done-house-delete = Der Regelsatz `{ $name }` ist gelöscht. Tische, die ihn spielen, laufen weiter.

## Answers

done-create =
    { $buttons ->
        [yes] Dein Tisch ist eröffnet. Warte auf Freunde, oder drück Start und spiel gegen Computer.
       *[no] Dein Tisch ist eröffnet.
    }
last-options =
    Letztes Mal hattest du { $options }.{ $buttons ->
        [yes] {""}
       *[no] {" "}`{ $manage }options last` stellt das wieder ein.
    }
last-options-lost = Vom letzten Mal gibt es hier nicht: { $options }.
done-post = Jetzt sehen es alle hier.
done-join = Du hast einen Platz. Sag mit `{ $cmd }ready`, wenn du bereit bist.
done-wait =
    { $asks ->
        [yes] Alle Plätze sind besetzt, deshalb habe ich den Gastgeber um einen weiteren für dich gebeten.
       *[no] Beim nächsten Geben bekommst du einen Platz.
    }
done-wait-in-lobby = Alle Plätze sind besetzt, also wartest du auf einen. { $ways } Mit `{ $cmd }leave` hörst du auf zu warten.
done-move = Notiert.
done-field = Das Feld kommt vor der nächsten Karte neu.
done-ready = Du bist bereit.
done-start =
    { $race ->
        [yes] Die Partie läuft.
       *[no] Die Partie läuft. `{ $cmd }hand` zeigt deine Karten hier.
    }
done-leave = Du hast den Tisch verlassen.
done-leave-match = Du bist aufgestanden. Ein Computer vertritt dich, und mit `{ $cmd }back` kehrst du zurück. Sobald er für dich gezogen hat, kommst du auf den letzten Rang.
done-leave-solo = Du bist aufgestanden. Wenn du nicht bald mit `{ $cmd }back` zurückkehrst, zählt die Partie als verloren.
done-aside = Dieser Tisch wartet nicht mehr auf dich. Mit `{ $cmd }back` kehrst du bis zu eine Woche lang zu einer beiseitegelegten Partie zurück.
done-rematch = Du bist bereit für eine Revanche.
done-rematch-full = Der Tisch ist offen für eine Revanche, mit so vielen Plätzen wie am Anfang. Der Gastgeber kann in den Optionen einen für dich hinzufügen.
done-table = Der Tisch folgt unten.
done-options = Die Optionen sind geändert, also müssen sich alle neu bereit melden.
done-computer = Ein Computer hat Platz genommen.
done-kick = Der Platz ist geräumt.
done-vote = Notiert. Dazu müssen alle zustimmen, also frage ich die anderen.
done-admit = Beim nächsten Geben kommt der Platz dazu.
done-admit-to-lobby = Der Platz ist dazugekommen, also müssen sich alle neu bereit melden.
done-switch = Der Tisch spielt jetzt **{ $game }**, und die anderen sollen sich neu bereit melden.
done-pause = Die Partie ist angehalten.
done-pause-soon = Die Pause beginnt, sobald diese Karte entschieden ist.
done-resume = Die Partie geht weiter.
done-stop = Die Partie ist vorbei.
done-close = Der Tisch ist geschlossen.
done-resign = Du hast aufgegeben.
done-detach = Der Tisch wird hier nicht mehr gezeigt.
done-password =
    { $set ->
        [yes] Das Passwort ist gesetzt. Wer mitspielen will, wird privat danach gefragt.
       *[no] Der Tisch hat jetzt kein Passwort mehr.
    }
already-seated = Du hast schon einen Platz. Die Partie beginnt, wenn alle bereit sind.
joined-from-afar = Du hast einen Platz: { $table }. Hier kann ich den Tisch nicht zeigen; du findest ihn in { $place }. Deine Karten kommen per DM.
start-waits =
    { $computers ->
        [yes] Du bist bereit, und Computer haben die freien Plätze.
       *[no] Du bist bereit.
    } Wir warten noch auf { $names }.
stale =
    { $typed ->
        [yes] Das kam, bevor du diesen Zug sehen konntest, also wurde nichts gespielt. So steht es jetzt.
       *[no] Der Knopf galt für einen früheren Zug, also wurde nichts weiter gespielt. So steht es jetzt.
    }
polls =
    { $on ->
        [yes] Deine Züge kommen als Umfragen: Wähl einen Zug aus oder schreib ihn. `polls off` bringt die Bilder zurück.
       *[no] Deine Züge kommen als Bilder, und du schreibst deinen Zug. Mit `polls on` wählst du ihn stattdessen aus.
    }
unreadable = Ich konnte eine Nachricht von { $name } nicht entschlüsseln. Wenn sie für mich war, schick sie bitte noch einmal; hilft das nicht, schick vorher `/discardsession`.
hand-follows = Deine Karten folgen unten.
opened-in = Dein Tisch steht in { $place }.
unverified-device = An eine Sitzung, die du nicht verifiziert hast, schicke ich weder Karten noch Geflüstertes, und ich nehme keine Befehle von ihr an. Verifiziere sie in den Einstellungen deiner App, von einer anderen Sitzung aus oder mit deinem Wiederherstellungsschlüssel, und tippe dann `{ $cmd }hand`.
file-refused = Die Datei fehlt hier, weil mein Server vorerst keine mehr von mir annimmt. Versuch es später noch einmal.
other-place = seinem anderen Kanal

## The terminal

at-the-keyboard =
    Tipp einen Zug, wenn du dran bist. `rules` erklärt das Spiel, `help` zeigt die Befehle, und `quit` hört auf.{ $people ->
        [one] {""}
       *[other] {""}
            Was du tippst, gilt für den Spieler am Zug. Außer der Reihe kann Spieler 2 `@2 leave` und `@2 back` tippen, im Wettlauf `@2` und jeden Zug.
    }
player-name =
    { $people ->
        [one] Spieler
       *[other] Spieler { $number }
    }
hand-over-keyboard = **{ $name } ist dran.** Drück Enter, wenn sonst niemand hinsieht.
record-saved = `bettler replay { $file }` prüft damit jede Verteilung.
record-not-saved = Mit `--record FILE` wird die Partie gespeichert, und `bettler replay FILE` prüft das Geben.
