## Glossary

sheepshead-term-trump = **Trumpf:** Alle Damen, Buben und Karos, von Q♣ bis 7♦. Sie bilden eine Farbe, und jeder schlägt jede andere Karte.
sheepshead-term-fail = **Fehlfarbe:** Kreuz, Pik und Herz, soweit sie nicht Trumpf sind. Jede läuft A 10 K 9 8 7.
sheepshead-term-blind = **Stock:** Die verdeckt gegebenen Karten, die der Spielmacher bekommt.
sheepshead-term-picker = **Spielmacher, Spieler:** Wer den Stock aufnimmt. Diese Partei braucht { $win } der { $total } Augen.
sheepshead-term-partner = **Partner:** Wer das gerufene Ass oder den J♦ hält. Spielt mit dem Spielmacher, geheim, bis diese Karte fällt.
sheepshead-term-bury = **Drücken:** Die Karten, die der Spielmacher weglegt. Ihre Augen zählen für seine Partei, wenn sie einen Stich macht.
sheepshead-term-hold = **Haltekarte:** Die letzte Karte des Spielmachers in der gerufenen Farbe. Sie bleibt auf der Hand, bis die Farbe ausgespielt wird.
sheepshead-term-under = **Unter, verdeckt:** Ohne rufbare Farbe legt der Spielmacher eine beliebige Karte verdeckt. Sie gilt als die gerufene Farbe und macht keinen Stich.
sheepshead-term-alone = **Allein:** Der Spielmacher spielt ohne Partner und gewinnt oder zahlt alle Einsätze.
sheepshead-term-schmear = **Schmieren:** Eine Karte mit vielen Augen, etwa ein Ass oder eine 10, in einen Stich der eigenen Partei geben.
sheepshead-term-schneider =
    {""}**Schneider:** Die Partei des Spielmachers hat unter { $picker } Augen oder die Gegner unter { $defenders }. Der Einsatz ist dann { $schneider } statt { $stake }, und { $notrick } { $least ->
        [0] ganz ohne Stich.
        [1] ohne einen Stich mit Augen.
       *[other] ohne Stich oder mit unter { $least } Augen in Stichen.
    }
sheepshead-term-bump =
    {""}**Verloren zählt doppelt:** Verliert der Spielmacher, zahlt er doppelt.{ $bump ->
        [yes] {""}
       *[no] {" "}An diesem Tisch gilt das nicht.
    }
sheepshead-term-leaster =
    {""}**Leaster:** Passen alle, spielt jeder für sich. Die wenigsten Augen bekommen { $leaster } von jedem, { $tricks ->
        [0] auch ohne Stich
        [1] aber nur mit mindestens einem Stich
       *[other] aber nur mit mindestens { $tricks } Stichen
    }. Der letzte Stich bekommt den Stock.
sheepshead-term-moster = **Moster:** Wie ein Leaster, aber wer die meisten Augen hat, zahlt { $moster } an jeden.
sheepshead-term-doubler = **Doubler:** Passen alle, wird neu gegeben und ein Spiel doppelt gezählt.
sheepshead-term-crack = **Kontra, Re:** Ein Gegner, der nicht aufnehmen konnte, verdoppelt den Einsatz. Der Spielmacher darf erneut verdoppeln, oder um die Ecke der Partner.
sheepshead-term-blitz =
    {""}**Blitz:** Vor dem ersten Ausspiel { $blitzes ->
        [0] beide schwarzen Damen
       *[other] { $pairs }
    } zeigen. Das verdoppelt den Einsatz.
sheepshead-term-mauer =
    {""}**Mauern:** { $mauer ->
        [0] Mit einem Blatt passen, das zum Aufnehmen reicht. Ein Regelsatz kann das bestrafen.
       *[other] Wer mit { $strong } passt, zahlt nach dem Spiel { $mauer } an jeden anderen.
    }
sheepshead-term-misdeal = **Einwerfen:** Ein Blatt ohne Trumpf, Ass und Bild darf eingeworfen werden.
sheepshead-term-spitz = **Spitz:** Eine Hausregel, nach der die 7♦ der zweithöchste Trumpf ist.
sheepshead-term-stake = **Einsatz:** Was jeder Gegner zahlt oder bekommt. Die Partei des Spielmachers teilt etwa zwei zu eins.

## The lesson

sheepshead-lesson-start = Bei Sheepshead spielen zwei gegen drei um die Augen in den Stichen. Alle Damen, Buben und Karos sind Trumpf; sie stehen in deinem Blatt vorn.
sheepshead-lesson-pick = Du hast vier Trümpfe, darunter den höchsten, Q♣. Wer aufnimmt, bekommt zwei Karten dazu, braucht mit seiner Partei aber 61 Augen. **Aufnehmen oder passen?**
sheepshead-lesson-pick-right = Vier Trümpfe mit zwei Damen sind ein gutes Spiel. Der Stock bringt J♦ und A♥.
sheepshead-lesson-pick-again = Dieses Blatt ist zu gut zum Passen.
sheepshead-lesson-call = Du rufst ein Ass, das dir fehlt, in einer Fehlfarbe, von der du eine Karte hast. Wer es hält, ist dein geheimer Partner. **Ruf deinen Partner.**
sheepshead-lesson-call-right = Wer das A♠ hält, wird dein Partner. Die 9♠ behältst du, bis Pik ausgespielt wird.
sheepshead-lesson-call-again = Allein stehst du gegen vier, dafür brauchst du mehr Damen.
sheepshead-lesson-bury = Jetzt legst du zwei Karten weg, ihre Augen zählen für deine Partei: Ass 11, Zehn 10, König 4, Dame 3, Bube 2. **Drück die meisten Augen, aber keinen Trumpf.**
sheepshead-lesson-bury-right = 21 Augen sind sicher, und ohne Herz kannst du Herz stechen.
sheepshead-lesson-bury-again = Behalt deinen Trumpf. Die beiden Herzkarten zählen 21.
sheepshead-lesson-lead = Die Partei des Spielmachers spielt Trumpf aus, damit er den Gegnern ausgeht. **Spiel die Karte aus, die niemand schlagen kann.**
sheepshead-lesson-lead-right = Alle müssen Trumpf geben, und dein Partner kann gefahrlos schmieren. Nun ein neues Spiel, in dem du gegenhältst.
sheepshead-lesson-lead-again = Die Kreuz-Dame ist der höchste Trumpf.
sheepshead-lesson-schmear = Das gerufene A♠ ist gefallen, und ein Mitspieler hat es mit K♦ gestochen. Du spielst zuletzt und hast kein Pik, darfst also alles. **Mach den Stich wertvoller.**
sheepshead-lesson-schmear-right = Das heißt schmieren: Augen in den sicheren Stich der eigenen Partei.
sheepshead-lesson-schmear-again = Deine Partei hat den Stich schon. Gib ein Ass oder eine Zehn dazu.
sheepshead-lesson-follow = Herz ist ausgespielt, und du musst bedienen. Deine Q♥ ist Trumpf und kein Herz. Der Spielmacher spielt nach dir und sticht vielleicht. **Bedien, ohne Augen zu riskieren.**
sheepshead-lesson-follow-right = Die 9 kostet nichts, wenn der Stich verloren geht.
sheepshead-lesson-follow-again = Sticht der Spielmacher, schenkst du ihm 11 Augen.
sheepshead-lesson-end = Das ist das Wichtigste. Mit 61 Augen wird die Partei des Spielmachers von jedem Gegner bezahlt, mit weniger zahlt sie doppelt. Passen alle, gibt es einen Leaster, bei dem die wenigsten Augen gewinnen. Gegen Computer sagt dir `{ $cmd }hint`, was zu tun ist und warum.
