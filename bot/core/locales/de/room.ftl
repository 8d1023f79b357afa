## Buttons

button-help-match = Ein Spiel finden
button-help-room = Listen, Chats und Punkte
button-help-daily = Blatt des Tages
button-help-club = Spielabende
button-help-mod = Für Moderatoren
button-page-back = Zurück
button-page-on = Weiter
button-join-code = Mitspielen: { $code }
button-watch-code = Zuschauen: { $code }
button-reply = Antworten
button-link = Verknüpfen
button-cancel = Abbrechen
button-scope =
    { $overall ->
        [yes] Insgesamt
       *[no] Hier
    }
button-company =
    { $solo ->
        [yes] Gegen Computer
       *[no] Unter Menschen
    }
button-period-all = Alle Zeiten
button-period-year = Dieses Jahr
button-period-month = Dieser Monat
button-post = Hier teilen
button-own-row = Wo stehe ich?
button-last-options = Wie letztes Mal
button-replay = { $number } nachspielen
button-export = Exportieren
button-verify = Prüfen
button-forget = Vergiss mich endgültig

## Lists

page =
    Seite { $number }{ $more ->
        [yes]
            { $buttons ->
                [yes] {""}
               *[no] ; weiter mit `{ $room }{ $command } { $next }`.
            }
       *[no] , die letzte.
    }
list = **Tische**
list-none = Es gibt gerade keinen Tisch. `{ $gamecmd }create` eröffnet einen.
list-line = `{ $code }` { $table }
list-table =
    {""}**{ $game }** · { $table } · { $state ->
        [open] offen
        [ongoing] läuft
       *[finished] beendet
    } · { $people } von { $seats } Plätzen{ $locked ->
        [yes] {" "}· 🔒 Passwort
       *[no] {""}
    }
list-how =
    { $buttons ->
        [yes] {""}
       *[no] Mit `{ $cmd }join CODE` nimmst du Platz, und `{ $room }watch CODE` zeigt den Tisch hier.
    }
done-watch = Der Tisch wird ab jetzt hier gezeigt. `{ $manage }detach` beendet das.
players =
    { $count ->
        [0] Hier hat in letzter Zeit niemand gespielt.
       *[other] **Spieler**
    }
players-seated = { $name } – spielt { $game } an Tisch `{ $code }`
players-active =
    { $name } – { $today ->
        [yes] heute aktiv
       *[no] diese Woche aktiv
    }

## Talk

talk-label = Dein Text
talk-question = Was willst du sagen?
said = 💬 { $name }: { $text }
shouted = 📣 { $name } ruft: { $text }
whispered =
    🤫 { $name } flüstert: { $text }{ $buttons ->
        [yes] {""}
       *[no]
            {""}
            Antworte auf diese Nachricht, oder tipp `reply` und deinen Text.
    }
done-say = Gesagt.
done-say-in-part = An die Spieler ausgerichtet, aber nicht überall: Ich spreche nur dort, wo du sicher schreiben darfst.
done-shout =
    Dein Ruf geht an { $places ->
        [one] 1 Ort
       *[other] { $places } Orte
    } und an alle, die Rufe per DM bekommen.
done-whisper = An { $name }: { $text }
whisper-undelivered = Dein Flüstern kam nicht an: { $name } nimmt keine DMs von mir an.
blocks =
    { $count ->
        [0] Du blockierst niemanden.
       *[other] Du blockierst { $names }.
    }
done-block =
    { $on ->
        [yes] Von { $name } bekommst du kein Flüstern und keine Rufe mehr. Das bleibt unter uns.
       *[no] Du blockierst { $name } nicht mehr.
    }
that-account = dieses Konto

## Names and links

own-name =
    Du spielst als { $name }. { $chosen ->
        [yes] Der Name gehört nur dir; mit `{ $room }name -` gilt wieder der deines Kontos.
       *[no] Das folgt deinem Konto; mit `{ $room }name` und einem Namen gehört einer nur dir.
    }
link-account = { $platform }-Konto { $id }
link-code =
    Dein Code ist `{ $code }`. Gib innerhalb von zehn Minuten mit deinem anderen Konto privat den Befehl `link { $code }`.
    Gib den Code niemandem sonst: Wer sich mit dir verknüpft, teilt deine Punkte, Sperren und dein Flüstern.
link-question =
    Dieses Konto mit dem { $account } namens { $name } verknüpfen? Tu das nur, wenn du das bist. Punkte, Sperren und Blockierungen werden zusammengelegt.{ $buttons ->
        [yes] {""}
       *[no] {" "}Tipp `link yes` oder `link no`.
    }
link-half = Bestätigt. Bestätige jetzt mit deinem anderen Konto.
link-cancelled = Es wurde nichts verknüpft.
link-exists = Du bist mit dem { $account } verknüpft. `{ $room }unlink` trennt die beiden.
done-link = Deine Konten sind verknüpft: Du bist auf beiden derselbe Spieler.
done-unlink = Deine Konten sind getrennt. Dieses behält Namen und Punkte, das andere fängt neu an.

## Settings

settings = **Deine Einstellungen**
settings-line =
    { $buttons ->
        [yes] **{ $setting }** – { $help }
       *[no] **{ $setting }** (`{ $key }` { $values }) – { $help }
    }
settings-how =
    { $buttons ->
        [yes] Drück eine Einstellung, um sie zu ändern.
       *[no] So änderst du sie: `{ $room }settings language=en`
    }
setting-language = Sprache
setting-language-help = Automatisch folgt deiner App, sonst dem Raum
setting-hand = Karten
setting-hand-help = Wohin sie ab der nächsten Partie kommen; automatisch folgt dem Server
setting-notices = Zughinweise
setting-notices-help = Eine Erwähnung, wenn der Tisch auf dich wartet
setting-confirm = Züge bestätigen
setting-confirm-help = Einen angetippten Zug musst du bestätigen
setting-auto-play = Auto-Zug
setting-auto-play-help = Dein einzig möglicher Zug wird für dich gemacht
setting-polls = Umfragen
setting-polls-help = Auf Matrix kommt jeder Zug als Umfrage
setting-back = Kartenrücken
setting-back-help = In deinen Bildern und an deinen Tischen
setting-four-colour = Vier Farben
setting-four-colour-help = Kreuz grün und Karo blau
setting-large = Große Karten
setting-large-help = Wert und Farbe groß auf jeder Karte
setting-text-only = Nur Text
setting-text-only-help = Keine Bilder in deinen Nachrichten
setting-whispers = Flüstern
setting-whispers-help = Bekannte teilen einen Server, Raum oder Tisch mit dir
setting-shouts = Rufe
setting-shouts-help = Den All-Chat per DM bekommen
setting-avatar = Avatar
setting-avatar-help = In Bildern; automatisch nicht bei eigenem Namen
setting-public-name = Öffentlicher Name
setting-public-name-help = Auch Leute in anderen Servern sehen deinen Namen und deine Bilanz

## Highscores by share

column-share = Anteil
column-rounds = Runden
record-percent = { $number }{"\u00A0"}%
record-share =
    {""}**{ $share }** ({ $earned } von { $possible } Punkten) in { $telling ->
        [yes] {""}
       *[no] nur{" "}
    }{ $rounds ->
        [one] 1 Runde
       *[other] { $rounds } Runden
    }
share-stopped = Nach einer schwachen Runde gegen Computer zählt die Bestenliste die nächste mit null Punkten.
highscores-few-rounds = Wer weniger als { $rounds } Runden hat, kommt hinter die anderen.

## Records

stats = **Die Bilanz von** { $name }
stats-line =
    {""}**{ $game }**{ $solo ->
        [yes] {" "}gegen Computer
       *[no] {""}
    }: { $record }
stats-course =
    Wertung in { $game }: { $count ->
        [one] { $last } nach 1 gewerteten Partie
       *[other] von { $first } auf { $last } in { $count } gewerteten Partien
    }{ $provisional ->
        [yes] {" "}(vorläufig)
       *[no] {""}
    }
stats-plot = Verlauf der Wertung
history =
    { $count ->
        [0] Du hast hier noch keine Partien.
       *[other] **Deine Partien**
    }
history-line =
    { $number }. { $date } **{ $game }** · { $end ->
        [won] gewonnen mit { $points }
        [left] früher gegangen
        [gave-up] aufgegeben mit { $points }
        [removed] entfernt, Ergebnis { $points }
        [closed] vorzeitig beendet
        [withheld] andere spielen diese Karten noch
       *[played] Ergebnis { $points }
    } · { $names }
history-how =
    { $buttons ->
        [yes] {""}
       *[no] `{ $room }replay 1` spielt eine Partie nach, und `{ $room }verify 1` prüft das Geben.
    }
replay = **{ $game }** vom { $date } · { $standing } · Schritt { $step } von { $last }
replay-how =
    { $buttons ->
        [yes] ◀ ▶ gehen einen Zug weit, ⏮ ⏭ eine Verteilung.
       *[no] `{ $room }replay { $number } { $next }` geht weiter, und `{ $room }replay { $number } export` schickt das Protokoll.
    }
verify-passed =
    ✅ **Bei { $game } vom { $date } wurde fair gegeben.** { $deals ->
        [one] Die Verteilung folgt
       *[other] Alle { $deals } Verteilungen folgen
    } aus dem Seed, und alle { $moves } Züge waren erlaubt.
    Siegel: `{ $hash }`
    Seed: `{ $seed }`
verify-no-proof = Diese Partie hat keinen Beweis.
verify-failed = ❌ **Diese Partie besteht die Prüfung nicht:** { $cause }
verify-how =
    {""}**So funktioniert es.** Bevor jemand bereit ist, zeigt der Tisch ein Siegel: den SHA-256 eines geheimen Seeds. Gemischt wird immer aus diesem Seed und den IDs eurer Bereit-Meldungen, die vorher niemand kennt. Am Ende wird der Seed aufgedeckt. Passt er zu dem Siegel, das du gesehen hast, wurde während des Spiels keine Verteilung ausgesucht oder geändert.
    Du musst mir nicht glauben: Exportiere das Protokoll und starte `bettler replay FILE`. Vor meinem Betreiber verbirgt der Beweis die Karten nicht.

## Privacy

privacy =
    {""}**Was ich über dich speichere**
    • Die IDs deiner Konten, deinen Namen, deine Einstellungen, Zeitzone und Ruhezeit, deine letzten Tischoptionen und wen du blockierst.
    • Die Server und Räume, in denen du mir einen Befehl gegeben hast, deinen Namen dort, und wann ungefähr zuletzt.
    • Deine Tische: Plätze, Karten und Züge. Der Verlauf eines geschlossenen Tisches wird nach { $days ->
        [one] 1 Tag
       *[other] { $days } Tagen
    } gelöscht. Protokoll und Ergebnis jeder Partie bleiben, unter einer Nummer statt deines Namens, und meine Computer lernen vielleicht aus deinen Zügen. Auch eine Analyse, um die du bittest, bleibt gespeichert.
    • Flüstern, Tischgespräche und Rufe, bis sie zugestellt sind. Eine Woche lang, wer wem geschrieben hat, damit du antworten kannst.
    • Offene Suchen und Herausforderungen, und einen Tag lang die versäumten.
    • Deine Spiele des Tages für die Ranglisten deiner Server, und einen Tag lang einen Hash dazu.
    • Deine Regelsätze und Meldungen. Passwörter von Tischen nur als Hash.
    Anderen Chat speichere ich nicht. Mein Betreiber kann all das lesen, auch Handkarten.

    `{ $room }forget` löscht deine Konten, deinen Namen, Einstellungen, Punkte und Wertung; die Partien der anderen zeigen dann einen ehemaligen Spieler. **Was bleibt:** Hashes, damit Sperren und Blockaden weiter gelten und kein Backup dich zurückbringt, für einen Server gespeicherte Regelsätze, Verlauf und Name von Tischen, die andere weiter genutzt haben, bis sie gelöscht werden, was mein Matrix-Konto über seine Räume weiß, die Backups des Betreibers und die Nachrichten, die schon in deinen Chats stehen.
privacy-policy = Die ganze Datenschutzerklärung: { $link }
contact = So erreichst du meinen Betreiber: { $contact }
forget-resigns = Du gibst damit die Plätze auf, die noch für dich freigehalten werden.
forget-question =
    Das löscht deinen Namen, Einstellungen, Punkte und Wertung, auch auf verknüpften Konten, und lässt sich nicht rückgängig machen. `{ $room }privacy` sagt, was bleibt.{ $buttons ->
        [yes] {""}
       *[no] {" "}Tipp `{ $room }forget confirm`, um fortzufahren.
    }
done-forget = Ich habe dich vergessen. Wenn du wieder spielst, fängst du neu an.

## Moderators

policy = **Das gilt auf diesem Server**
policy-games =
    Spiele: { $off ->
        [yes]
            { $count ->
                [0] nirgends
               *[other] nur in { $places }
            }
       *[no]
            { $count ->
                [0] überall
               *[other] überall außer in { $places }
            }
    }
policy-all-chat =
    All-Chat: { $count ->
        [0] aus
       *[other] an in { $places }
    }
policy-language = Sprache neuer Tische: { $language }
policy-hand = Karten: { $hand }, wenn jemand nichts anderes wählt
policy-zone = Zeitzone: { $zone }
policy-daily = Rangliste zum Spiel des Tages: um { $time } Uhr in { $place }
policy-outsiders =
    Leute von außerhalb: { $off ->
        [yes] dürfen weder mitspielen noch zuschauen
       *[no] dürfen mitspielen und zuschauen
    }
policy-bans =
    Gesperrt: { $count ->
        [0] niemand
       *[other] { $names }
    }
policy-reports =
    Meldungen: { $count }, { $posted ->
        [yes] angezeigt in { $place }
       *[no] nirgends angezeigt; `{ $mod }reports here` wählt einen Ort
    }
policy-defaults = { $game } beginnt mit { $options }
done-ban =
    { $on ->
        [yes] Ich habe { $name } hier für Tische und Chats gesperrt.
       *[no] Ich habe die Sperre für { $name } aufgehoben.
    }

## Reports

report-how =
    { $buttons ->
        [yes] Wer soll deine Meldung lesen?
       *[no] Tippe `{ $room }report moderators` oder `{ $room }report operator`, dann frage ich dich privat, was passiert ist.
    }
button-report = Melden
button-report-to =
    { $operator ->
        [yes] Der Betreiber des Bots
       *[no] Die Moderatoren hier
    }
reported = 🚩 { $name } meldet: { $text }
done-report =
    { $to ->
        [moderators] Deine Meldung ist bei den Moderatoren.
        [both] Deine Meldung liegt für die Moderatoren und meinen Betreiber bereit.
       *[operator] Deine Meldung liegt für meinen Betreiber bereit.
    } `{ $room }block` stoppt das Flüstern eines Spielers sofort.
done-reports-to =
    { $here ->
        [yes] Meldungen erscheinen ab jetzt hier, wo alle sie lesen können, die diesen Ort sehen.
       *[no] Meldungen werden nicht mehr angezeigt. `{ $mod }reports` listet sie auf.
    }
reports =
    { $count ->
        [0] Hier wurde in letzter Zeit nichts gemeldet.
       *[other] **Meldungen**
    }
reports-line = { $date } { $name }: { $text }
