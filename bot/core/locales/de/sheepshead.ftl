# picker: Spielmacher · blind: Stock · bury: drücken · card points: Augen · crack: Kontra

sheepshead-title = Sheepshead
sheepshead-about = Sheepshead: Mach Stiche, mit einem geheimen Partner

sheepshead-rules-title = **So geht Sheepshead**
sheepshead-rules-trump = Es gibt 32 Karten; Q ist die Dame, J der Bube. **Trumpf**, von oben: Q♣ Q♠ Q♥ Q♦ J♣ J♠ J♥ J♦ A♦ 10♦ K♦ 9♦ 8♦ 7♦. Kreuz, Pik und Herz sind **Fehlfarben**: A 10 K 9 8 7. Damen und Buben sind immer nur Trumpf.
sheepshead-rules-points = **Augen:** A 11, 10 10, K 4, Q 3, J 2, zusammen 120.
sheepshead-rules-picking = **Aufnehmen.** Reihum nimmst du den Stock auf oder passt. Wer aufnimmt, ist Spielmacher (kurz: Spieler) und drückt ebenso viele Karten; ihre Augen zählen für seine Partei. Gut sind vier, fünf Trümpfe mit ein, zwei Damen.
sheepshead-rules-partner = **Der Partner.** Zu fünft ruft der Spielmacher ein Fehl-Ass und behält eine Karte dieser Farbe. Wer das Ass hat, ist Partner, schweigt und muss es legen, wenn die Farbe ausgespielt wird. Zu sechst oder siebt ist es J♦; zu acht spielen die schwarzen Damen zusammen. Zu dritt oder viert spielt man allein.
sheepshead-rules-tricks = **Stiche.** Bediene, wenn du kannst; Trumpf ist eine Farbe. Der höchste Trumpf sticht, sonst die höchste Karte der ausgespielten Farbe.
sheepshead-rules-scoring =
    {""}**Abrechnung.** Die Partei des Spielmachers braucht { $win } Augen. Jeder Gegner zahlt oder bekommt { $stake }, bei Schneider { $schneider } (Spielmacher unter { $picker }, Gegner unter { $defenders }) und bei Schwarz { $notrick } (kein Stich{ $least ->
        [0] ).
        [1] {" "}mit Augen).
       *[other] {" "}oder unter { $least } Augen in Stichen).
    }{ $bump ->
        [yes] {" "}Verliert der Spielmacher, zählt das doppelt.
       *[no] {""}
    }{ $passed ->
        [leaster] {" "}Passen alle, gibt es einen **Leaster** (Ramsch): Die wenigsten Augen bekommen { $leaster } von jedem{ $tricks ->
            [0] , auch ohne Stich.
            [1] , aber nur mit einem Stich.
           *[other] , aber nur mit { $tricks } Stichen.
        }
        [moster] {" "}Passen alle, gibt es einen **Moster**: Die meisten Augen zahlen { $moster } an jeden.
        [doubler] {" "}Passen alle, gibt es einen **Doubler**: Ein neues Spiel zählt doppelt.
        [forced] {" "}Passen alle anderen, muss der Letzte aufnehmen.
       *[never] {""}
    }
sheepshead-rules-moving =
    { $buttons ->
        [yes] Drück einen Knopf unter deinen Karten, oder tipp `pick`, `call as`, `bury ac kc` oder `qs`{ $scenes ->
            [yes] {"."}
           *[no] {" "}in unserer DM.
        }
       *[no] Tipp `pick`, `pass`, `call as`, `bury ac kc` oder eine Karte wie `qs`.
    } Dabei ist `c` ♣, `s` ♠, `h` ♥ und `d` ♦.

## Commands and options

sheepshead-command-pick = Den Stock aufnehmen
sheepshead-command-pass = Passen und den Stock dem Nächsten lassen
sheepshead-command-call = Deinen Partner rufen
sheepshead-command-alone = Ohne Partner spielen
sheepshead-command-under = Für einen verdeckten Ruf eine Karte verdeckt legen
sheepshead-command-bury = So viele Karten drücken, wie im Stock lagen
sheepshead-command-play = Eine Karte spielen
sheepshead-command-blitz = Zwei Damen oder Buben zeigen und verdoppeln
sheepshead-command-crack = Den Einsatz verdoppeln: Kontra oder Re
sheepshead-command-misdeal = Ein Blatt ohne Trumpf, Ass und Bild einwerfen
sheepshead-command-decline = Auf Blitz, Kontra oder Einwerfen verzichten
sheepshead-argument-partner = Zum Beispiel: as, 10c, jack oder up
sheepshead-argument-card = Zum Beispiel: qs oder 10h
sheepshead-argument-cards = Zum Beispiel: ac kc
sheepshead-option-hands = Spiele
sheepshead-option-hands-help = Wie viele Spiele die Partie hat
sheepshead-option-partner = Partner
sheepshead-option-partner-help = Wie der Partner gefunden wird
sheepshead-option-no-pick = Wenn alle passen
sheepshead-option-no-pick-help = Was passiert, wenn niemand aufnimmt
sheepshead-option-double-on-bump = Verloren zählt doppelt
sheepshead-option-double-on-bump-help = Verliert der Spielmacher, zahlt er doppelt
sheepshead-option-call-up = Höher rufen
sheepshead-option-call-up-help = Hat der Spielmacher J♦, darf er den nächsthöheren Trumpf rufen
sheepshead-option-crack = Kontra
sheepshead-option-crack-help = Ein Gegner, der nicht aufnehmen konnte, darf verdoppeln
sheepshead-option-around-the-corner = Um die Ecke
sheepshead-option-around-the-corner-help = Auch der Partner darf Re geben
sheepshead-option-blitz = Blitz
sheepshead-option-blitz-help = Wer beide schwarzen Damen zeigt, verdoppelt
sheepshead-option-red-blitz = Roter Blitz
sheepshead-option-red-blitz-help = Auch beide roten Damen dürfen blitzen
sheepshead-option-misdeal = Einwerfen
sheepshead-option-misdeal-help = Ein Blatt ohne Trumpf, Ass und Bild darf man einwerfen
sheepshead-option-dealer-sits-out = Geber setzt aus
sheepshead-option-dealer-sits-out-help = Bei sechs Plätzen spielen fünf
sheepshead-value-called-ace = Ruf-Ass
sheepshead-value-jack-of-diamonds = Karo-Bube
sheepshead-value-black-queens = schwarze Damen
sheepshead-value-leaster = Leaster
sheepshead-value-moster = Moster
sheepshead-value-doubler = Doubler
sheepshead-value-forced = Geber nimmt auf

sheepshead-house-trump = Trumpf: { $cards }
sheepshead-house-points = Augen: { $points }
sheepshead-house-partner = Partner: wer { $cards } hat
sheepshead-house-first-trick = Partner: wer den ersten Stich macht
sheepshead-house-jack-blitz = Buben dürfen blitzen: { $pairs }
sheepshead-house-win = Gewonnen: { $win } Augen, Einsatz { $stake }
sheepshead-house-schneider = Schneider: Spielmacher unter { $picker }, Gegner unter { $defenders }, Einsatz { $schneider }
sheepshead-house-no-trick =
    Schwarz{ $least ->
        [0] {""}
        [1] , auch mit Stichen ohne Augen
       *[other] , auch mit unter { $least } Augen in Stichen
    }: Einsatz { $notrick }
sheepshead-house-leaster =
    Leaster: { $tricks ->
        [0] kein Stich
        [1] 1 Stich
       *[other] { $tricks } Stiche
    } nötig, Einsatz { $leaster }
sheepshead-house-moster = Moster: Einsatz { $moster }
sheepshead-house-mauer = Mauern: Wer mit { $strong } passt, zahlt { $mauer } an jeden anderen
sheepshead-mauer-hand =
    mindestens { $trump ->
        [0] {""}
       *[other] { $trump } Trumpf{ $queens ->
            [0] {""}
           *[other] {" "}und{" "}
        }
    }{ $queens ->
        [0] {""}
        [1] 1 Dame
       *[other] { $queens } Damen
    }
sheepshead-either = { $one } oder { $other }
sheepshead-house-rule = Hausregel: { $rule }
sheepshead-conflict =
    { $kind ->
        [called-ace] Ein Ruf-Ass braucht 5 Plätze, oder 6, wenn der Geber aussetzt; bei { $seats } Plätzen geht für `partner` { $instead }
        [jack-of-diamonds] Der Karo-Bube als Partner braucht 5 bis 7 Plätze; bei { $seats } Plätzen geht für `partner` { $instead }
        [black-queens] Die schwarzen Damen als Partner brauchen 4 oder 8 Plätze; bei { $seats } Plätzen geht für `partner` { $instead }
        [no-ace] Kein Ass kann gerufen werden, weil alle Asse Trumpf sind
        [pair] Mit zwei Partnerkarten gibt es keinen Stock, also braucht es 4 oder 8 Plätze, nicht { $seats }
        [picker] Ein Spielmacher mit Partner braucht 4 bis 7 Plätze, nicht { $seats }
       *[none] Ohne Partner geht es nur mit 3 oder 4 Plätzen; bei { $seats } Plätzen geht für `partner` { $instead }
    }

## The built-in rule sets, which come with their English descriptions

sheepshead-set-break-trump = Trumpf wird erst ausgespielt, wenn Trumpf gefallen ist oder man nichts anderes hat
sheepshead-set-clubs-trump = Unter den Buben ist Kreuz Trumpf, und Karo ist Fehlfarbe
sheepshead-set-first-trick = Wer den ersten Stich macht, ist Partner
sheepshead-set-jack-of-clubs = Wer den Kreuz-Buben hat, ist Partner
sheepshead-set-must-win = Stichzwang und Trumpfzwang
sheepshead-set-queen-and-seven = Zu viert ohne Stock; Pik-Dame und Karo-Sieben sind Partner
sheepshead-set-spitz = Die Karo-Sieben ist der zweithöchste Trumpf

## Buttons

sheepshead-button-pick = Aufnehmen
sheepshead-button-pass = Passen
sheepshead-button-call = { $card } rufen
sheepshead-button-call-under = { $card } verdeckt rufen
sheepshead-button-call-jack = J♦ rufen
sheepshead-button-call-up = Höher rufen
sheepshead-button-call-trick = Erster Stich geht mit
sheepshead-button-alone = Allein spielen
sheepshead-button-under = Verdeckte Karte ({ $card })
sheepshead-button-blitz = Blitz
sheepshead-button-crack = Kontra
sheepshead-button-recrack = Re
sheepshead-button-misdeal = Einwerfen
sheepshead-button-decline = Nein
sheepshead-button-anew = Ruf ändern
sheepshead-button-bury =
    { $missing ->
        [0] { $cards } drücken
       *[other] Wähl { $missing } zum Drücken
    }
sheepshead-how-under = Tipp die Karte, etwa `under { $card }`.
sheepshead-how-bury =
    Tipp sie, etwa `{ $example }`.{ $called ->
        [yes] {" "}Bis dahin kannst du deinen Ruf noch ändern.
       *[no] {""}
    }

## The table and the hand

sheepshead-heading = Spiel { $hand } von { $hands }
sheepshead-dealing =
    je { $cards } Karten, { $blind ->
        [0] kein Stock
       *[other] { $blind } im Stock
    }
sheepshead-this-deal = diesem Spiel
# "Spielmacher" does not fit beside a seat in the picture.
sheepshead-role =
    { $role ->
        [picker] Spieler
        [partner] Partner
       *[defender] Gegner
    }
sheepshead-dealer = Geber
sheepshead-sits-out = setzt aus
sheepshead-note-out = Setzt aus
sheepshead-tricks =
    { $count ->
        [one] 1 Stich
       *[other] { $count } Stiche
    }
sheepshead-score = Stand { $score }
sheepshead-stake = Einsatz ×{ $times }
sheepshead-call =
    { $kind ->
        [alone] Allein
        [under] Ruf: { $cards } verdeckt
        [card] Partner: { $cards }
        [up] Höher gerufen: { $cards }
        [trick] Partner: 1. Stich
        [pair] Partner: { $cards }
        [extra] { $cards } mit { $extra }
       *[fail] Ruf: { $cards }
    }
sheepshead-last = Zuletzt: { $name }
sheepshead-this-trick = Dieser Stich: { $cards }
sheepshead-last-trick = Letzter Stich: { $cards }, an { $name }
sheepshead-face-down = eine verdeckte Karte
sheepshead-suit =
    { $led ->
        [clubs] Kreuz
        [diamonds] Karo
        [hearts] Herz
        [spades] Pik
       *[trump] Trumpf
    }

sheepshead-misdealt = { $name } wirft ein, mit { $cards }
sheepshead-passed = { $name } passt
sheepshead-all-passed =
    Alle haben gepasst: { $then ->
        [leaster] ein **Leaster**. Die wenigsten Augen gewinnen, { $tricks ->
            [0] auch ohne Stich
            [1] aber nur mit einem Stich
           *[other] aber nur mit { $tricks } Stichen
        }
        [moster] ein **Moster**. Die meisten Augen zahlen
       *[doubler] ein **Doubler**. Ein Spiel wird doppelt zählen
    }
sheepshead-picked = { $name } nimmt auf
sheepshead-picked-forced = { $name } muss aufnehmen
sheepshead-buried = { $name } hat gedrückt
sheepshead-called =
    { $kind ->
        [alone] Der Spielmacher spielt **allein**
        [under] Der Spielmacher ruft **{ $cards }**, mit einer verdeckten Karte
        [card] Wer **{ $cards }** hat, ist Partner
        [up] Der Spielmacher ruft höher: **{ $cards }**
        [trick] Wer den ersten Stich macht, ist Partner
        [pair] Wer **{ $cards }** hat, spielt zusammen
        [extra] { $cards } sind in einer Hand, und wer **{ $extra }** hat, ist Partner
       *[fail] Der Spielmacher ruft **{ $cards }**
    }
sheepshead-blitzed = { $name } **blitzt** mit { $cards }
sheepshead-cracked = { $name } **gibt Kontra**
sheepshead-recracked = { $name } **gibt Re**
sheepshead-played = { $name } spielt { $cards }
sheepshead-trick-won =
    { $name } macht den Stich, { $points ->
        [one] 1 Auge
       *[other] { $points } Augen
    }
sheepshead-partner-shown =
    { $picked ->
        [yes] { $name } **ist Partner**
       *[no] { $name } **ist einer der Partner**
    }
sheepshead-alone-shown = { $name } **spielt allein**

sheepshead-window =
    { $task ->
        [misdeal] Zeit zum Einwerfen.
        [blitz] Zeit für einen Blitz.
        [crack] Zeit für ein Kontra.
        [recrack] Der Spielmacher darf Re geben.
       *[corner] Der Partner darf Re geben.
    }
sheepshead-status =
    { $task ->
        [break] Gleich wird neu gegeben.
        [over] Die Partie ist vorbei.
        [pick] { $name } nimmt auf oder passt.
        [call] { $name } hat den Stock.
        [under] { $name } hat den Stock.
        [bury] { $name } hat den Stock.
        [lead] { $name } spielt aus.
        [play] { $name } ist dran; { $suit } ist ausgespielt.
       *[window] { $window }
    }
sheepshead-status-you =
    { $task ->
        [pick] **Du bist dran:** Nimm den Stock auf oder passe.
        [call] **Du hast den Stock.** Ruf deinen Partner oder spiel allein.
        [under] **Leg eine Karte verdeckt.** Sie gilt als die gerufene Farbe und macht keinen Stich.
        [bury] **Drück { $count } Karten weg.** Ihre Augen zählen für deine Partei.
        [lead] **Du spielst aus.**
        [play] **Du bist dran:** Bediene { $suit }.
        [free] **Du bist dran:** Du bist { $suit } frei und musst nicht bedienen.
        [misdeal] **Einwerfen?** Du hast keinen Trumpf, kein Ass und kein Bild.
        [blitz] **Blitz?** Das zeigt deine { $jacks ->
            [yes] Damen oder Buben
           *[no] Damen
        } und verdoppelt den Einsatz.
        [crack] **Kontra?** Das verdoppelt den Einsatz.
        [recrack] **Re?** Das verdoppelt den Einsatz noch einmal.
        [corner] **Re?** Das verdoppelt den Einsatz noch einmal und verrät dich als Partner.
       *[unable] { $window } Du kannst nicht, aber das weißt nur du.
    }
sheepshead-caption =
    { $task ->
        [break] Spiel vorbei
        [over] Partie vorbei
        [pick] Aufnehmen oder passen
        [call] Der Spielmacher hat den Stock
        [under] Der Spielmacher hat den Stock
        [bury] Der Spielmacher hat den Stock
        [lead]
            { $won ->
                [yes] Stich gemacht, neues Ausspiel
               *[no] Warten aufs Ausspiel
            }
        [play] Ausgespielt: { $suit }
       *[window] { $window }
    }
sheepshead-caption-you =
    { $task ->
        [pick] Aufnehmen oder passen?
        [call] Ruf deinen Partner
        [under] Leg eine Karte verdeckt
        [bury] { $count } Karten drücken
        [lead] Du spielst aus
        [play] Bediene { $suit }
        [free] Du bist dran: { $suit } frei
       *[window] { $window }
    }

sheepshead-you-are =
    { $role ->
        [picker] Du bist **Spielmacher**.
        [partner] Du bist **Partner**.
        [pair] Du bist einer der beiden **Partner**.
        [alone] Du spielst **allein**, und noch weiß es niemand.
       *[defender] Du bist **Gegner**.
    }
sheepshead-your-points = Deine Augen: { $points }
sheepshead-your-trump = Trumpf: { $cards }
sheepshead-your-fail = Fehlfarben: { $cards }
sheepshead-blind = Stock: { $cards }
sheepshead-bury = Gedrückt: { $cards }
sheepshead-under = Verdeckt: { $cards }

## After a hand

sheepshead-thrown-in = **Die Karten werden eingeworfen**
sheepshead-result = **Spiel { $hand } von { $hands } ist vorbei**
sheepshead-verdict =
    { $names } { $won ->
        [yes]
            { $count ->
                [one] **gewinnt**
               *[other] **gewinnen**
            }
       *[no]
            { $count ->
                [one] **verliert**
               *[other] **verlieren**
            }
    } mit { $points } zu { $against }.
sheepshead-price =
    { $level ->
        [3] Schwarz:{" "}
        [2] Schneider:{" "}
       *[1] {""}
    }Jeder Gegner { $won ->
        [yes] zahlt
       *[no] bekommt
    } { $stake }{ $bumped ->
        [yes] , denn verloren zählt doppelt.
       *[no] .
    }
sheepshead-price-too-few =
    { $least ->
        [1] Stiche ohne Augen zählen nicht.
       *[other] Unter { $least } Augen in Stichen gelten als Schwarz.
    }
sheepshead-price-alone =
    Jeder andere { $won ->
        [yes] zahlt
       *[no] bekommt
    } { $stake }.
sheepshead-verdict-fewest =
    { $name } **gewinnt** mit den wenigsten Augen{ $tricks ->
        [0] {""}
        [1] {""}
       *[other] {" "}unter allen mit mindestens { $tricks } Stichen
    }: { $points }.
sheepshead-verdict-most = { $name } **zahlt** für die meisten Augen: { $points }.
sheepshead-verdict-every-trick = { $name } **gewinnt** mit allen Stichen.
sheepshead-verdict-tie =
    { $mauer ->
        [yes] Gleichstand.
       *[no] Gleichstand, niemand zahlt.
    }
sheepshead-verdict-too-few-tricks = Ohne { $tricks } Stiche gewinnt niemand.
sheepshead-verdict-mauer =
    {""}**Gemauert:** { $hands } { $count ->
        [one] hat mit { $strong } gepasst und zahlt
       *[other] haben mit { $strong } gepasst und zahlen je
    } { $stake } an jeden anderen.
sheepshead-mauer-passed = { $name } ({ $cards })
sheepshead-result-mauer = Gemauert
sheepshead-result-mauer-pays =
    { $count ->
        [one] Gemauert: { $name } zahlt { $stake } an jeden anderen
       *[other] Wer gemauert hat, zahlt { $stake } an jeden anderen
    }
sheepshead-result-mauer-why = Gepasst mit { $strong }
sheepshead-result-defenders = Die Gegner gewinnen
sheepshead-result-others = Alle außer { $name } gewinnen
sheepshead-result-margin =
    { $points } zu { $against }{ $level ->
        [3] {" "}· Schwarz
        [2] {" "}· Schneider
       *[1] {""}
    }
sheepshead-result-taken =
    { $points ->
        [one] 1 Auge
       *[other] { $points } Augen
    }
sheepshead-pile-blind = Stock
sheepshead-pile-bury = Gedrückt
sheepshead-pile-last = Letzter Stich
sheepshead-points-taken = Augen in Stichen: { $points }
sheepshead-points-buried = Gedrückte Augen: { $points }
sheepshead-scorecard = **Spielstand**
sheepshead-scorecard-line =
    { $name }: { $earlier }**{ $last }**{ $hands ->
        [one] {""}
       *[other] {" "}= { $total }
    }

## Broken rules

sheepshead-refused-no-hand = Für das nächste Spiel ist noch nicht gegeben.
sheepshead-refused-sitting-out = Du setzt dieses Spiel aus.
sheepshead-refused-not-your-turn = Du bist nicht dran, sondern { $name }.
sheepshead-refused-not-now =
    Jetzt heißt es: { $task ->
        [pick] aufnehmen oder passen
        [call] den Partner rufen oder allein spielen; gedrückt wird danach
        [under] eine Karte verdeckt legen
        [bury] drücken
        [play] eine Karte spielen
        [misdeal] einwerfen oder verzichten
        [blitz] blitzen oder verzichten
        [crack] Kontra geben oder verzichten
       *[other] Re geben oder verzichten
    }.
sheepshead-refused-must-pick = Alle anderen haben gepasst, also musst du aufnehmen.
sheepshead-refused-not-held = { $cards } hast du nicht.
sheepshead-refused-bury-count = Du drückst { $wanted } Karten, nicht { $named }.
sheepshead-refused-bury-tied =
    Du hast { $card } gerufen und musst { $count ->
        [one] { $keep }
       *[other] eine Karte von { $keep }
    } behalten.
sheepshead-refused-face-down = { $card } ist deine verdeckte Karte. Sie bleibt verdeckt, bis du sie spielst.
sheepshead-refused-no-under = Du hast keine verdeckte Karte.
sheepshead-refused-no-misdeal = Einwerfen darfst du nur ein Blatt ohne Trumpf, Ass und Bild.
sheepshead-refused-no-blitz = Für einen Blitz brauchst du { $pairs }.
sheepshead-refused-partner-cracks = Du bist Partner, und der Partner darf kein Kontra geben.
sheepshead-refused-only-partner = Jetzt darf nur der Partner Re geben.
sheepshead-refused-call-table = So wird der Partner an diesem Tisch nicht gefunden.
sheepshead-refused-call-card = Rufen kannst du nur ein Fehl-Ass, oder eine Fehl-Zehn, wenn du alle Asse hast.
sheepshead-refused-call-own = Du kannst keine Karte rufen, die du selbst hast.
sheepshead-refused-call-hold = Um ein Ass zu rufen, brauchst du eine Fehlkarte seiner Farbe.
sheepshead-refused-call-must-be-under = Du hast zu keinem fehlenden Ass eine Karte seiner Farbe, also musst du verdeckt rufen.
sheepshead-refused-call-not-under = Verdeckt darfst du nur rufen, wenn kein normaler Ruf geht.
sheepshead-refused-call-ten = Um eine Zehn zu rufen, brauchst du alle Fehl-Asse.
sheepshead-refused-call-up = Um höher zu rufen, brauchst du { $card }.
sheepshead-refused-follow =
    Du musst { $suit } bedienen.{ $trump ->
        [yes] {""}
       *[no] {" "}Ein Trumpf zählt nie zu seiner aufgedruckten Farbe.
    }
sheepshead-refused-play-called = { $card } ist gerufen und muss in den ersten Stich dieser Farbe.
sheepshead-refused-keep-called = { $card } ist gerufen und bleibt auf der Hand, bis die Farbe ausgespielt wird.
sheepshead-refused-play-ace = Du hast { $card } gerufen und spielst das Ass in den ersten Stich dieser Farbe.
sheepshead-refused-keep-tied = Du hast { $card } gerufen und behältst diese Karte, bis die Farbe ausgespielt wird.
