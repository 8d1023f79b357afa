## What was typed

refused-too-long = Das ist zu lang; ich lese bis zu { $most } Zeichen.
refused-too-long-move = Das ist länger als jeder Zug; ich lese bis zu 16 Werte und Farben in bis zu 120 Zeichen.
refused-unknown-command = Diesen Befehl oder Zug kenne ich nicht. `{ $room }help` zeigt die Befehle.
refused-near-miss = Das kenne ich nicht. Meinst du { $command }?
refused-unknown-option = Die Option „{ $typed }“ gibt es nicht. Es gibt { $keys }.
refused-near-option = Die Option „{ $typed }“ gibt es nicht. Meinst du `{ $key }`?
refused-bad-value =
    { $given ->
        [yes] `{ $key }` kann nicht „{ $typed }“ sein; möglich ist { $allowed }.
       *[no] `{ $key }` braucht einen Wert; möglich ist { $allowed }.
    }
number-range = eine Zahl von { $min } bis { $max }
range-or = { $range } oder { $value }
one-of = einer der Werte { $values }
refused-unplayable = Diese Optionen passen nicht zusammen: { $reason }.
refused-password-in-the-open = Tipp nicht das Passwort selbst. Schreib nur das Wort `password`, dann frage ich privat danach.
refused-unknown-button = Dieser Knopf geht nicht mehr. `{ $cmd }hand` und `{ $cmd }table` bringen neue.
refused-old-reply = Das antwortet auf eine Nachricht, die zu alt ist, als dass ich sie noch kenne. Ich habe es weder gespielt noch weitergegeben. Schick einen Zug für sich, oder nimm `{ $room }whisper`.
refused-no-polls = Hier gibt es keine Umfragen.
refused-no-panels = Hier können die Karten nur in einem privaten Chat kommen.
refused-unknown-word = „{ $word }“ ist keine Karte in diesem Spiel. Schreib Karten wie `q` oder `10h`: `c` ist ♣, `s` ♠, `h` ♥ und `d` ♦.
refused-no-cards = Sag, welche Karten, zum Beispiel `q` oder `10h`.
refused-twice = Du hast { $card } doppelt genannt.
refused-too-few =
    { $cards } kannst du nicht spielen: Du hast { $held ->
        [0] keine Karte vom Wert { $rank }
        [one] nur eine Karte vom Wert { $rank }
       *[other] nur { $held } davon
    }.
refused-ambiguous = Das kann mehr als einen Zug bedeuten. Welchen meinst du: { $readings }?

refused-ignored = Das kam zu früh oder zu spät und zählt nicht.

## Rule sets

refused-no-house-rules = Dieses Spiel hat keine Regelsätze.
refused-no-such-rule-set = Den Regelsatz „{ $typed }“ gibt es nicht. Hier gibt es { $known }.
refused-bad-rule-set = Der Regelsatz ist nicht gespeichert. Zeile { $line }: { $cause }
refused-no-such-rule = Die Regel „{ $typed }“ hat dieser Regelsatz nicht. Er hat { $known }.
refused-rule-switch = Der Regelsatz bleibt, wie er ist: { $cause }
refused-bad-rule-set-name = Gib dem Regelsatz einen kurzen Namen aus Buchstaben ohne Umlaute, Ziffern und Bindestrichen, etwa `freitag`.
refused-rule-set-built-in = So heißt ein eingebauter Regelsatz, und der lässt sich nicht ändern.
refused-rule-set-of-another = Diesen Regelsatz hat jemand anderes gespeichert. Nur diese Person oder ein Moderator kann ihn ändern.
refused-too-many-rule-sets = Hier gibt es schon { $most } Regelsätze, mehr geht nicht. Lösch erst einen.

## Finding a table

refused-no-table-here = Hier ist kein Tisch. `{ $gamecmd }create` eröffnet einen, und mit `{ $cmd }join` und einem Code spielst du woanders mit.
refused-no-such-code = Kein Tisch hat diesen Code. Du findest ihn in der Lobby des Tisches.
refused-not-seated = Du sitzt an keinem Tisch. `{ $gamecmd }create` eröffnet einen.
refused-not-at-this-table = Du hast keinen Platz an diesem Tisch. Vor einer Partie setzt du dich mit `{ $cmd }join` dazu, und `{ $gamecmd }create` eröffnet deinen eigenen.
refused-other-table-here = Dieser Ort gehört einem anderen Tisch. Gib den Befehl an deinem eigenen oder in unserem privaten Chat.
refused-closed = Dieser Tisch ist geschlossen. `{ $gamecmd }create` eröffnet einen neuen.
refused-suspended = An diesem Tisch ist mir ein Fehler passiert. Er ist gespeichert und wartet auf meinen nächsten Start; bis dahin kannst du woanders spielen.
refused-seated-elsewhere = Du sitzt schon mit anderen an einem schnellen Tisch. `{ $match }turns` zeigt ihn. Daneben kannst du allein spielen oder mit einer Bedenkzeit ab einer Stunde.
refused-others-play-elsewhere = Jemand von hier spielt gerade an einem anderen schnellen Tisch. Versuch es später, oder spielt mit einer Bedenkzeit ab einer Stunde.
refused-not-solo = Nur ein Spiel gegen Computer lässt sich beiseitelegen.
refused-place-taken = Hier steht schon ein Tisch. Setz dich mit `{ $cmd }join` dazu, oder nimm einen anderen Kanal.
refused-permissions =
    Für einen Tisch { $count ->
        [one] fehlt mir hier die Berechtigung
       *[other] fehlen mir hier die Berechtigungen
    } { $names }. Frag bitte einen Moderator, oder nimm einen anderen Kanal.
not-in-thread = Dieser Thread ist privat, und ich bin nicht dabei. Erwähne mich hier, um mich hinzuzufügen, und versuch es dann noch einmal.
not-in-server = Dieser Server hat meine Befehle, aber ich bin dort kein Mitglied und kann deshalb keinen Tisch zeigen. Wer den Server verwaltet, kann mich hinzufügen: { $link }

## Permissions, which come with their English names

permission-view-channel = „Kanal ansehen“
permission-send-messages = „Nachrichten senden“
permission-send-messages-in-threads = „Nachrichten in Threads senden“
permission-attach-files = „Dateien anhängen“

## Sitting down

refused-full = Alle Plätze sind besetzt.
refused-waiting = Du wartest auf einen Platz. Mit `{ $cmd }leave` verzichtest du darauf.
refused-kicked = Du wurdest von diesem Tisch entfernt und kannst nicht zurück.
refused-away = Ein Computer vertritt dich. Mit `{ $cmd }back` kehrst du zurück.
refused-password-awaited = Der Gastgeber wählt noch ein Passwort. Versuch es gleich noch einmal.
refused-password-needed = Das Passwort wurde gerade geändert. Bitte setz dich noch einmal dazu.
refused-wrong-password =
    { $buttons ->
        [yes] Das Passwort stimmt nicht. Drück den Knopf für einen neuen Versuch.
       *[no] Das Passwort stimmt nicht. Setz dich für einen neuen Versuch noch einmal dazu.
    }
refused-old-lobby = Dieser Knopf gehört zu einer früheren Partie. `{ $cmd }table` zeigt den Tisch, wie er jetzt ist.

## The stage

refused-not-started = Die Partie hat noch nicht begonnen. Es geht los, wenn alle bereit sind: `{ $cmd }ready`, oder `{ $cmd }start` für den Gastgeber.
refused-already-started = Diese Partie hat schon begonnen.
refused-match-over = Diese Partie ist vorbei. `{ $cmd }rematch` beginnt eine neue.
refused-not-finished = Diese Partie läuft noch.
refused-paused = Die Partie ist angehalten. Wer sie angehalten hat, setzt sie mit `{ $manage }resume` fort; nach fünf Minuten können das alle am Tisch.
refused-not-paused = Die Partie ist nicht angehalten.
refused-race-goes-on = Ein Wettlauf ist ein einziges Spiel. Er endet, wenn jemand gewinnt oder aufgibt.

## Running a table

refused-host-only = Das kann nur der Gastgeber des Tisches.
refused-host-or-moderator-only = Das kann nur der Gastgeber des Tisches oder ein Moderator des Kanals, in dem er eröffnet wurde.
refused-too-many-people = Hier sitzen { $people } Leute, also braucht es mindestens so viele Plätze.
refused-no-such-sitter = An diesem Tisch heißt niemand so. Eine Platznummer geht auch.
refused-several-sitters = So fangen mehrere Namen an. Nimm die Platznummer.
refused-computer-stays = Während einer Partie lässt sich kein Computer entfernen.
refused-removal-takes-all = Aus einer gewerteten Partie entfernt jemanden nur ein Moderator, der nicht mitspielt, oder alle anderen am Tisch, wenn sie mindestens zu zweit sind.
refused-nobody-waits = Diese Person wartet hier nicht auf einen Platz.
refused-no-more-seats = Mehr Plätze hat dieses Spiel nicht. `{ $manage }switch` wechselt zu einem größeren.
refused-no-larger-game = Dieser Tisch spielt { $game }, und ein größeres Spiel zum Wechseln gibt es nicht.
refused-switches-only-to = Dieser Tisch kann nur zu { $game } wechseln.
refused-nobody-asks = Es wartet niemand mehr auf einen Platz. `{ $manage }switch` wechselt trotzdem.
refused-not-attached = Dieser Tisch wird hier nicht gezeigt.
refused-home-stays = Der Tisch wurde hier eröffnet, also bleibt er. `{ $manage }close` schließt ihn.
refused-others-play-here = Von hier aus spielt jemand mit, also bleibt der Tisch, bis die Partie vorbei ist.

## Limits and faults

refused-too-fast = Das war zu viel auf einmal. Warte eine Sekunde und versuch es noch einmal.
refused-too-many-tables = Mehr Tische darf ich auf diesem Server nicht führen. Setz dich an einen, oder warte, bis einer endet.
refused-too-slow = Mein Konto darf nur begrenzt Nachrichten senden. Mit einem Tisch mehr müsste hier jeder Zug etwa { $seconds } s warten. Versuch es, wenn ein Tisch fertig ist, oder bitte meinen Betreiber, das Sendelimit aufzuheben.
refused-too-many-unfinished = Du hast { $most } langsame oder Solo-Tische, mehr geht nicht. `{ $match }turns` zeigt sie, damit du einen beenden oder schließen kannst.
refused-busy = Ich habe gerade zu viel zu tun; nichts wurde geändert. Versuch es bitte gleich noch einmal.
refused-fault = Bei mir ist etwas schiefgegangen. Dein Spiel ist sicher; versuch es bitte noch einmal.
refused-too-often =
    { $guess ->
        [yes] Das waren zu viele falsche Codes oder Passwörter.
       *[no] So viel auf einmal richte ich nicht aus.
    } Versuch es in { $seconds } s noch einmal.
refused-too-many-opened = Du hast in kurzer Zeit mehrere Tische eröffnet. Versuch es in { $seconds } s noch einmal.
refused-too-many-reports = Du hast in kurzer Zeit mehrere Meldungen geschickt. Versuch es in { $seconds } s noch einmal.
refused-too-many-places = An mehr Orten kann dieser Tisch nicht gezeigt werden.
refused-other-platform = Du hast dich auf { $platform } an diesen Tisch gesetzt. Spiel dort, oder verlass ihn.
refused-shown-here = Dieser Tisch wird hier schon gezeigt.

## Who may play where

refused-not-served =
    { $direct ->
        [yes] Ich spiele nur mit Leuten von bestimmten Servern. Wenn du auf einem davon bist, gib mir erst dort irgendeinen Befehl.
       *[no] Mein Betreiber hat mich auf andere Server beschränkt.
    }
refused-banned-here = Ein Moderator hat dich hier für Tische und Chats gesperrt.
refused-banned-there = Ein Moderator hat dich für die Tische dieses Servers gesperrt.
refused-outsider = Dieser Tisch ist nur für Leute von seinem eigenen Server.
refused-no-games-here = Die Moderatoren erlauben in diesem Kanal keine Spiele.
refused-moderator-only = Das können nur Moderatoren, auf ihrem Server oder in ihrem Raum. Deine eigenen Einstellungen findest du unter `{ $room }settings`.
refused-too-many-channels = So viele Kanäle merke ich mir nicht. `{ $mod }games only` oder `everywhere` fängt neu an.
refused-list-full = Diese Liste ist voll. Nimm erst etwas herunter.
refused-bad-period = Nenn einen Zeitraum als `monat`, `jahr`, `2026-11` oder `2026`.
refused-nothing-to-post = Diese Liste ist leer, also habe ich sie nicht geteilt.
refused-post-in-direct = Hier würde es sonst niemand sehen. Frag in einem Kanal oder Raum.
refused-may-not-write = Ich teile für dich nur dort etwas, wo ich weiß, dass du schreiben darfst.
refused-no-last-options = Ich habe für dieses Spiel keine früheren Optionen von dir, die es hier gibt.
refused-bad-defaults = Nenn ein Spiel und seine Optionen, etwa `sheepshead crack no-pick=doubler` oder `sheepshead none`.

## People and talk

refused-no-such-player = Unter diesem Namen kenne ich niemanden. `{ $room }players` zeigt einige Spieler, jeweils mit einem #Tag, der immer geht.
refused-several-players = So heißen mehrere Spieler: { $names }. Nimm den #Tag.
refused-yourself = Das bist du selbst.
refused-no-speech = Da war nichts zu sagen. Schreib deinen Text hinter den Befehl.
refused-talk-in-race = Nachrichten würden das Feld verschieben. Warte, bis das Spiel vorbei oder angehalten ist.
refused-whisper-in-the-open = Das können hier alle lesen, also habe ich es nicht weitergegeben. Flüstere in deinem privaten Chat mit mir.
refused-no-whispers = { $name } nimmt von dir kein Flüstern an.
refused-no-whisperer = Dir hat in letzter Zeit niemand etwas zugeflüstert.
refused-too-many-blocks = Mehr Blockierte merke ich mir nicht. Unter `{ $room }settings` kannst du Flüstern ganz abschalten.
refused-bad-name = Ein Name hat 2 bis { $most } Zeichen und kein # oder @.
refused-name-taken = Jemand anderes hat diesen Namen oder einen, der so aussieht.
refused-seated =
    { $own ->
        [yes] Du sitzt an einem Tisch. Das muss warten, bis seine Partie vorbei oder er geschlossen ist.
       *[no] Dein anderes Konto sitzt an einem Tisch. Das muss warten, bis seine Partie vorbei oder er geschlossen ist.
    }
refused-forget-seated = Du sitzt an einem Tisch. Steh zuerst mit `{ $cmd }leave` auf. `{ $match }turns` zeigt deine Tische.
refused-link-in-the-open = Diesen Code können hier alle lesen, also gilt er nicht mehr. Hol dir einen neuen und gib ihn in deinem privaten Chat mit mir ein.
refused-no-such-link = Diesen Code kenne ich nicht. Ein Code gilt einmal, zehn Minuten lang.
refused-link-same-platform = Ein Spieler hat auf jeder Plattform ein Konto. Gib den Code auf der anderen ein.
refused-no-link-waits = Auf dich wartet keine Verknüpfung. `{ $room }link` beginnt eine.
refused-not-linked = Dieses Konto ist mit keinem anderen verknüpft.

## Matches

refused-no-such-match = Diese Partie hast du nicht. `{ $room }history` zeigt deine, mit ihren Nummern.
refused-no-replay = Diese Partie lässt sich nicht nachspielen. Ihr Protokoll kannst du trotzdem exportieren.
