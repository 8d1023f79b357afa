## Names

seat-name = Platz { $number }
forgotten = Ehemaliger Spieler
stand-in-name = 🤖 für { $name }
scored-name =
    { $name }{ $note ->
        [left] {" "}(gegangen)
        [timed-out] {" "}(Zeit abgelaufen)
        [resigned] {" "}(aufgegeben)
        [stand-in] {" "}(vom Computer vertreten)
        [removed] {" "}(entfernt)
        [came] {" "}(ab Spiel { $hand })
       *[none] {""}
    }
table-of = Tisch von { $host }
table-unnamed = Ein Tisch
thread-name = { $game }: { $table }
headline = **{ $game }** · { $table } · { $standing }
standing-finished = beendet
standing-closed = geschlossen
standing-away = du bist weg

## Buttons

button-create = Neuer Tisch: { $game }
button-join = Mitspielen
button-ready = Bereit
button-leave = Verlassen
button-rules = Spielregeln
button-start = Start
button-computer = Computer dazu
button-options = Optionen
button-hand = Meine Karten
button-field = Feld neu senden
button-say = Sagen
button-confirm = Bestätigen: { $choice }
button-hand-here = Hier spielen
button-more = Mehr
button-back = Bin zurück
button-rematch = Revanche
button-highscores = Bestenliste
button-password = Passwort
button-kick = { $name } entfernen
button-pause = Pause
button-resume = Weiterspielen
button-stop = Schluss nach { $deal }
button-call-off = Ungewertet beenden
button-agree = Einverstanden
button-resign = Aufgeben
button-admit = Platz für { $name }
button-switch = Zu { $game } wechseln
button-turn-away = { $name } abweisen
button-close = Tisch schließen
button-detach = Hier nicht mehr zeigen

## The lobby

lobby-ready = { $ready } von { $seats } bereit
lobby-seat =
    { $number }. { $name }{ $host ->
        [yes] {" "}(Gastgeber)
       *[no] {""}
    } – { $ready ->
        [yes] ✅ bereit
        [invited] muss meine Einladung annehmen
       *[no] nicht bereit
    }
lobby-seat-free = { $number }. freier Platz
lobby-more-seats = … und Platz für { $count ->
        [one] einen weiteren
       *[other] { $count } weitere
    }
lobby-rated =
    { $rating ->
        [rated] Diese Partie wird gewertet.
        [hints] Ohne Wertung, denn Tipps sind erlaubt für { $hinted }.
        [apart] Ohne Wertung: Es ist ein Wettlauf über Plattformen hinweg.
       *[alone] Ohne Wertung, solange kein zweiter Mensch mitspielt.
    }{ $public ->
        [yes] {" "}Der Tisch ist überall gelistet.
       *[no] {""}
    }
lobby-password = 🔒 Zum Mitspielen braucht es ein Passwort.
lobby-password-awaited = 🔒 Niemand kann mitspielen, bis der Gastgeber mit `{ $manage }password` ein Passwort setzt.
lobby-how =
    { $buttons ->
        [yes]
            { $race ->
                [yes] Drück **Mitspielen**, dann **Bereit**; gespielt wird gleich hier.
               *[no] Drück **Mitspielen**, dann **Bereit**; deine Karten kommen per DM oder unter **Meine Karten**.
            }
       *[no]
            { $invites ->
                [yes]
                    { $race ->
                        [yes] Tipp `{ $cmd }join`, dann `{ $cmd }ready`; gespielt wird gleich hier.
                       *[no] Tipp `{ $cmd }join`, nimm meine Einladung in den privaten Chat für deine Karten an und tipp dann `{ $cmd }ready`.
                    }
               *[no] Tipp `{ $cmd }ready`, wenn du bereit bist.
            }
    }
lobby-start =
    Mit { $buttons ->
        [yes] **Start**
       *[no] `{ $cmd }start`
    } gibt der Gastgeber die freien Plätze an Computer.
lobby-start-grown =
    Sind alle da, { $buttons ->
        [yes] drückt der Gastgeber **Start**
       *[no] tippt der Gastgeber `{ $cmd }start`
    }, und Computer füllen auf { $least } Plätze auf.
lobby-start-awaited =
    Wenn niemand mehr kommt, beginnt der Gastgeber mit { $buttons ->
        [yes] **Start**
       *[no] `{ $cmd }start`
    }.
lobby-code =
    { $here ->
        [yes]
            Aus einem anderen { $slash ->
                [yes] Kanal
               *[no] Raum
            } mitspielen:
       *[no] Von { $platform } aus mitspielen:
    } { $slash ->
        [yes] `{ $cmd }join code:{ $code }`
       *[no] `{ $cmd }join { $code }`
    }
lobby-more-rules = … und { $count } weitere; `{ $cmd }house` zeigt ganze Regelsätze.
lobby-seal = Das Mischen ist versiegelt: `{ $hash }`
evening = Heute Abend: { $totals }
total = { $name } { $total }

## A full lobby

want-to-play =
    { $names } { $count ->
        [one] möchte
       *[other] möchten
    } auch mitspielen.
switch-offer =
    { $own ->
        [yes] Du kannst
       *[no] Der Gastgeber kann
    } { $adds ->
        [yes] einen Platz hinzufügen oder mit
       *[no] mit
    } diesem Tisch zu **{ $game }** wechseln, einem ähnlichen Spiel für bis zu { $most }.
switch-how =
    { $adds ->
        [yes] `{ $manage }admit #{ $tag }` fügt den Platz hinzu, `{ $manage }switch` wechselt.
       *[no] Das geht mit `{ $manage }switch`.
    }
news-switched = { $table } spielt jetzt **{ $game }**, und du hast einen Platz. `{ $cmd }rules` erklärt das Spiel.
news-grown = Jemand ist dazugekommen, also wartet die Partie, bis du sagst, dass alle da sind.
news-seated = Du hast jetzt einen Platz: { $table }.
news-how =
    { $buttons ->
        [yes] Drück **Bereit**, um mitzuspielen.
       *[no] Tipp `{ $cmd }ready`, um mitzuspielen, oder `{ $cmd }leave`.
    }
news-no-seat =
    { $why ->
        [locked] { $table } hat ein neues Passwort. Setz dich noch einmal dazu, um auf einen Platz zu warten.
        [shut-out] { $table } ist jetzt nur für Leute aus dem eigenen Server, also wartest du dort nicht mehr.
       *[begun] { $table } hat ohne dich angefangen; du bist frei für einen anderen Tisch.
    }

## Options and passwords

seats-auto = { $least } bis { $most }
option-auto-skip = Auto-Zug
option-auto-skip-help = Der einzig mögliche Zug: an macht ihn sofort, was auffällt; aus nie
value-own = wie jeder mag
controls-option =
    { $buttons ->
        [yes] **{ $option }** – { $help }
       *[no] **{ $option }** (`{ $key }`) – { $help }
    }
controls-how =
    { $host ->
        [yes]
            { $buttons ->
                [yes] Drück eine Option, um sie zu ändern.
               *[no] So änderst du sie: `{ $manage }options seats=3 level=easy`
            }
       *[no]
            { $open ->
                [yes] Nur der Gastgeber kann sie ändern.
               *[no] Sie stehen bis zur nächsten Partie fest.
            }
    }
controls-leaving = Wenn du gehst und ein Computer für dich ziehen muss, kommst du auf den letzten Rang.
form-title = Passwort des Tisches
form-label =
    { $joining ->
        [yes] Passwort
       *[no] Neues Passwort (leer für keines)
    }
form-question =
    { $joining ->
        [yes] Wie lautet das Passwort des Tisches? Tipp es hier.
       *[no] Tipp hier das neue Passwort des Tisches, oder `-` für keines.
    }
form-otherwise =
    { $buttons ->
        [yes]
            { $joining ->
                [yes] Dieser Tisch hat ein Passwort. Drück den Knopf, um es privat einzugeben.
               *[no] Drück den Knopf, um das Passwort des Tisches privat zu setzen.
            }
       *[no] Ich frage in unserem privaten Chat nach dem Passwort. Tipp es nicht hier.
    }

## The match

seat =
    { $turn ->
        [yes] ▶
       *[no] ▫
    } { $name }: { $facts }
seat-cards =
    { $count ->
        [0] keine Karten
        [one] 1 Karte
       *[other] { $count } Karten
    }
seat-points =
    { $count ->
        [one] { $count } Punkt
       *[other] { $count } Punkte
    }
seat-held = weg, 🤖 spielt
legal-moves = Du kannst tippen: { $moves }
window-open = Bitte antworte, damit niemand wartet. Du hast { $length }; Schweigen heißt Nein.
window-answered = Deine Antwort ist `{ $answer }`. Der Tisch erfährt sie, wenn alle geantwortet haben.
only-move = Das ist dein einziger Zug, also mache ich ihn gleich für dich.
hands-at = ✉ { $links }
hand-at = { $link } von { $name }
hand-at-panel = { $name }: **Meine Karten**
hand-link = Karten
begun = {""}**Das Spiel hat begonnen.** Deine Karten sind in deinem privaten Chat mit mir; tipp dort deine Züge.
standing-begun = die Lobby ist geschlossen
arrived = { $name } setzt sich zum nächsten Spiel dazu.
this-deal = dieser Runde
last-deal = Die Partie endet nach { $deal }, und der Stand zählt.
resigned = { $name } hat aufgegeben, und ein Computer übernimmt den Platz. Spielt weiter, oder beendet die Partie mit `{ $manage }stop` nach { $deal }.
watching = 👁 Zuschauer: { $names }
asks-for-seat =
    { $names } { $count ->
        [one] bittet
       *[other] bitten
    } den Gastgeber um einen weiteren Platz.
one-more-seat = Ab dem nächsten Spiel bis zum Ende dieser Partie: { $changes }
admit-how =
    { $buttons ->
        [yes] {""}
       *[no] `{ $manage }admit #{ $tag }` fügt den Platz hinzu, `{ $manage }kick #{ $tag }` lehnt ab.
    }
motion =
    { $names } { $count ->
        [one] möchte
       *[other] möchten
    } { $what ->
        [call-off] die Partie ungewertet beenden
        [pause] eine Pause
        [remove] { $object } vom Tisch entfernen
       *[stop] nach { $object } aufhören; dann zählt der Stand
    }.
motion-how =
    { $buttons ->
        [yes] Dazu müssen alle zustimmen.
       *[no] Dazu müssen alle zustimmen. Tippe dafür `{ $manage }{ $command }`.
    }
cut-off = {""}**Wir warten:** Ich erreiche { $names } nicht, deshalb steht die Uhr still.
cut-off-how = Du kannst warten oder die Partie mit `{ $manage }stop` ungewertet beenden. Das geht { $when }.
call-off-soon = sobald es zwei Minuten gedauert hat, an einem langsamen Tisch einen Tag
resign-question =
    { $company ->
        [others] Wer den Tisch allein schließt, **gibt auf**: Du kommst auf den letzten Rang, und die anderen spielen weiter.
        [solo] Wer den Tisch jetzt schließt, **gibt auf**: Die Partie zählt als verloren.
       *[gone] Sonst spielt niemand mehr, also endet die Partie damit sofort. Wer zuerst aufgegeben hat, kommt auf den letzten Rang.
    }{ $hand ->
        [yes] {" "}Ein Computer spielt deine Karten zu Ende; einen Verlust trägst du, einen Gewinn bekommst du nicht.
       *[no] {""}
    }{ $share ->
        [yes] {" "}In der Bestenliste zählen die übrigen Runden mit null Punkten.
       *[no] {""}
    }
resign-or-stop = Mit `{ $manage }stop` endet die Partie nach { $deal }, wenn alle zustimmen, und der Stand zählt.
resign-how =
    { $buttons ->
        [yes] {""}
       *[no] Wenn du das willst, tippe `{ $manage }close confirm{ $code }`.
    }
status-paused =
    { $why ->
        [stalled] **Pause,** weil anscheinend niemand da ist. Beide Spieler können { $buttons ->
            [yes] sie beenden.
           *[no] `{ $cmd }resume` tippen.
        }
        [player] **Pause** auf Wunsch von { $name }. Nach fünf Minuten können alle am Tisch sie beenden.
        [moderator] **Pause** auf Wunsch eines Moderators. Nach fünf Minuten können alle am Tisch sie beenden.
        [organiser] **Pause** auf Wunsch der Turnierleitung.
       *[agreed] **Pause.** Alle am Tisch können sie beenden.
    }
status-outage = {""}**Wir warten:** Meine Verbindung ist gestört, und der Tisch bleibt, bis sie wieder da ist.
status-deserted = **Pause:** Niemand spielt. Kommt niemand zurück, schließt der Tisch { $when }.
deserted-soon = bald
caption-paused = Pause
alt =
    { $heading }. { $plays ->
        [0] Keine Karten auf dem Tisch.
       *[other] Auf dem Tisch: { $trick }.
    }
alt-play = { $cards } von { $name }

hand-timed-out = Deine Zeit war um, also hat ein Computer deinen letzten Zug gemacht. Passiert das bald wieder, kommst du auf den letzten Rang.
hand-blocked = Ohne die Berechtigung { $permission } kann ich den Tisch nicht in seinem Kanal zeigen.
hand-blocked-thread = Ich kann den Tisch in seinem privaten Thread erst zeigen, wenn mich dort jemand erwähnt.
hand-kicked = Du wurdest von diesem Tisch entfernt.
hand-resigned = Du hast diese Partie aufgegeben.
hand-over = Diese Partie ist vorbei.
hand-away =
    { $why ->
        [timed-out] Deine Zeit war zweimal um, also vertritt dich ein Computer.
        [kept] Dieses Spiel wartet auf dich, bis sein Tag vorbei ist.
        [aside] Dieses Spiel ist beiseitegelegt und bleibt eine Woche liegen.
       *[left] Du bist aufgestanden, und ein Computer vertritt dich.
    } { $buttons ->
        [yes] {""}
       *[no] Mit `{ $cmd }back` kehrst du zurück.
    }
hand-moved-to-panel = Deine Karten sind jetzt in { $place }, unter **Meine Karten**.
hand-moved-to-direct = Deine Karten sind jetzt in unserer DM.
no-pictures = Ich kann hier nur Text senden, weil mir die Berechtigung { $permission } fehlt.
uploads-capped = Mein Server nimmt vorerst keine Bilder mehr von mir an, deshalb geht das Spiel als Text weiter.

reminder = { $name }, du bist dran. Sonst zieht ein Computer für dich, und zwar { $when }.
reminder-soon = nach Ablauf deiner Bedenkzeit ({ $clock })
direct-closed =
    { $invites ->
        [yes] { $name }, bitte nimm meine Einladung in einen privaten Chat an: Dorthin kommen deine Karten, und dort tippst du deine Züge. Wenn keine kam, beginn selbst einen Chat mit mir. Wenn wir schon einen haben, verifiziere deine Sitzung.
       *[no] { $name }, ich kann dir keine DMs senden. Drück **Meine Karten**, um hier zu spielen; nur du siehst sie.
    }
blocked = Ohne die Berechtigung { $permission } kann ich deinen Tisch nicht in { $place } zeigen. Bitte einen Moderator, sie mir zu geben. Das Spiel selbst läuft weiter.
blocked-thread = Ich kann deinen Tisch nicht in { $place } zeigen, weil ich in diesem privaten Thread nicht dabei bin. Erwähne mich dort, um mich hinzuzufügen. Das Spiel selbst läuft weiter.

## The end

winners =
    { $count ->
        [one] 🏆 { $names } **gewinnt die Partie**
       *[other] 🏆 { $names } **teilen sich den Sieg**
    }
match-place =
    Rang { $place }: { $name }, { $score ->
        [one] { $score } Punkt
       *[other] { $score } Punkte
    }{ $handicap ->
        [0] {""}
       *[other] , auf einem Platz mit { $handicap } im Minus
    }
match-points =
    { $name }: { $score ->
        [one] { $score } Punkt
       *[other] { $score } Punkte
    }
match-stopped = {""}**Alle waren einverstanden, hier aufzuhören.**
match-deserted = {""}**Die Partie ist zu Ende, weil niemand weiterspielt.**
match-closed =
    {""}**Die Partie wurde vorzeitig beendet** und wird nicht gewertet. { $hands ->
        [yes] Was zu Ende gespielt wurde, zählt für die Bestenliste.
       *[no] Sie zählt nur gegen die, die schon aufgegeben hatten.
    }
match-given-up = Wer aufgibt oder einen Computer für sich spielen lässt, kommt hinter die anderen.
match-given-up-early = Wer aufgibt, bevor richtig gespielt wurde, verliert, aber niemand gewinnt dadurch etwas.
match-seed = Der Seed hinter dem Siegel der Lobby: `{ $seed }`
match-ratings = Wertungen: { $ratings }
column-total =
    { $deals ->
        [one] Punkte
       *[other] Summe
    }
verdict-headline =
    { $count ->
        [0] Die Partie ist vorbei
        [one] { $names } gewinnt
       *[other] { $names } gewinnen
    }
verdict-own =
    Du schreibst **{ $points }**{ $first ->
        [yes] .
       *[no] {" "}und hast jetzt { $total }.
    }
verdict-final = Endstand
verdict-place = Dein Rang: **{ $place }** von { $places }
verdict-rating = Wertung { $rating }
verdict-exit =
    { $removed ->
        [yes] entfernt
       *[no] aufgegeben
    }
button-result-replay = Als Animation
button-result-verify = Mischen prüfen
button-result-record = Protokoll
result-how = Zum Teilen: `{ $room }replay animate` · Das Mischen prüfen: `{ $room }verify`
rematch-asked =
    { $name } **will eine Revanche.** { $buttons ->
        [yes] Drück **Bereit**, um mitzuspielen.
       *[no] Tipp `{ $cmd }ready`, um mitzuspielen, oder `{ $cmd }leave`.
    }
rematch-offer =
    { $ready ->
        [yes] Du bist bereit für eine Revanche, und ich habe die anderen gefragt.
       *[no] **Eine Revanche?** Drück **Bereit**, um mitzuspielen.
    }
rematch-seal = Das nächste Mischen ist versiegelt: { $hash }
match-record = Das Protokoll der Partie, mit dem Beweis für faires Mischen
finished-how =
    { $buttons ->
        [yes] Noch eine?
       *[no] Tipp `{ $cmd }rematch` für noch eine.
    }
closed =
    { $why ->
        [idle] Hier ist zu lange nichts passiert.
        [deserted] Alle sind gegangen.
        [over] Die Partie ist vorbei.
       *[by-hand] Der Tisch wurde geschlossen.
    } `{ $gamecmd }create` eröffnet einen neuen Tisch.
