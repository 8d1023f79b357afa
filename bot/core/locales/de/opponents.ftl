### Herausforderungen und die Suche nach Mitspielern.

command-challenge = Eine oder mehrere Personen herausfordern
command-seek = Mitspieler auf diesem Server oder überall suchen
command-offers = Deine offenen Herausforderungen und Suchen
command-accept = Eine Herausforderung oder einen gefundenen Tisch annehmen
command-refuse = Eine Herausforderung oder einen gefundenen Tisch ablehnen
command-withdraw = Eine Herausforderung zurückziehen oder eine Suche beenden
command-begin = Deine Herausforderung mit allen Zusagen und Computern starten
argument-people = Namen, #Tags oder Erwähnungen
argument-game = Das Spiel
argument-pace = Schnell wird am Stück gespielt, langsam mit einem Tag pro Zug
argument-where = Wo nach Mitspielern gesucht wird
argument-offer = Der Code oder das Spiel, wenn du mehrere hast
value-fast = schnell
value-slow = langsam
value-here = dieser Server

button-accept = Annehmen
button-refuse = Ablehnen
button-begin = Jetzt starten
button-withdraw = Zurückziehen
button-play-computers = Gegen Computer
button-keep-seeking = Weitersuchen
button-seek-everywhere = Überall suchen
button-stop-seeking = Suche beenden
button-stop-seek = Beenden: { $wish }
button-show-offer = { $code } zeigen

wish =
    { $game }, { $slow ->
        [yes] langsam
       *[no] schnell
    }

## Angebote

offer-ahead =
    in { $count } { $unit ->
        [days] Tagen
        [hours] Stunden
       *[minutes]
            { $count ->
                [one] Minute
               *[other] Minuten
            }
    }
offer-fills-up =
    { $count ->
        [one] Ein Computer nimmt den freien Platz.
       *[other] Computer nehmen die { $count } freien Plätze.
    }
offer-unrated = Die Partie wird nicht gewertet, weil ihr auf verschiedenen Plattformen spielt.
offer-ends = Das Angebot endet { $when }.
offer-how = Schreib `{ $match }accept{ $code }` zum Annehmen oder `{ $match }refuse{ $code }` zum Ablehnen.
offers = **Deine Herausforderungen und Suchen**
offers-none = Du hast keine offene Herausforderung oder Suche. `{ $match }challenge` fragt Leute, die du kennst, und `{ $match }seek` findet andere.
offers-how = `{ $match }offers CODE` zeigt ein Angebot, und `{ $match }withdraw` beendet ein eigenes.
offers-more = … und { $count } weitere
offers-which = **Was meinst du?** Gib den Code oder das Spiel dazu an, etwa `{ $match }{ $example }`.
offer-line =
    `{ $code }` { $kind ->
        [own] Deine Herausforderung
        [challenge] Herausforderung von { $name }
        [seek] Tisch gefunden
       *[computers] Gegen Computer
    }: { $wish } · { $awaited ->
        [yes] **wartet auf dich**
       *[no] wartet auf andere
    } · endet { $when }
done-accept =
    Du bist dabei. { $count ->
        [0] Die Partie beginnt, sobald sie gestartet wird.
        [one] Eine Antwort fehlt noch.
       *[other] { $count } Antworten fehlen noch.
    }
done-seated =
    Der Tisch ist eröffnet. { $is_here ->
        [yes] Gut Blatt!
       *[no] Schau in deine DM mit mir.
    }
done-refuse = Abgelehnt.

## Herausforderungen

challenge-which-game =
    {""}**Welches Spiel?** { $buttons ->
        [yes] Schnell wird am Stück gespielt, langsam mit einem Tag pro Zug.
       *[no] Nenn es nach den Personen, etwa `{ $match }challenge Ann bettler` oder `{ $match }challenge Ann sheepshead slow`.
    }
challenge-name-game = Nenn auch das Spiel, etwa `{ $match }challenge Ann bettler`.
challenge-thread = Herausforderung von { $name }
challenge-asks = { $name } **fordert dich zu { $game } heraus.**
challenge-others = Auch gefragt: { $names }
challenge-someone = jemand Neues
challenge-that-person = Diese Person
challenge-accepted-by = { $name } (dabei)
challenge-given = **Deine Herausforderung zu { $game } geht an** { $names }.
challenge-how = `{ $match }begin { $code }` startet sofort, mit Computern auf den freien Plätzen. `{ $match }withdraw { $code }` sagt ab.
challenge-answered =
    { $name } { $accepted ->
        [yes] nimmt deine Herausforderung zu { $game } an.
       *[no] lehnt deine Herausforderung zu { $game } ab.
    }
challenge-awaits =
    { $count ->
        [0] Du kannst mit den anderen und Computern starten.
        [one] Eine Antwort fehlt noch.
       *[other] { $count } Antworten fehlen noch.
    }
challenge-stalled = Deine Herausforderung zu { $game } ist angenommen, aber du hast keinen Platz für einen weiteren Tisch. Starte sie, wenn du einen anderen verlassen hast.
challenge-undelivered = Ich konnte deine Herausforderung an { $name } nicht zustellen. Versuch es in einem gemeinsamen Kanal.
challenge-withdrawn = Die Herausforderung zu { $game } ist abgesagt.
challenge-expired = Die Herausforderung zu { $game } ist abgelaufen.
challenge-left-out = Die Partie { $game }, der du zugesagt hast, findet ohne dich statt, weil du dich dort gerade nicht setzen kannst.
done-withdraw = Deine Herausforderung ist zurückgezogen.

## Suchen

seek-which-game =
    {""}**Welches Spiel suchst du?** { $buttons ->
        [yes] Schnell wird am Stück gespielt, langsam mit einem Tag pro Zug.
       *[no] Schreib zum Beispiel `{ $match }seek bettler` oder `{ $match }seek sheepshead slow everywhere`.
    }
seek-no-server =
    Auf deinen Servern sucht das gerade niemand. In einem Kanal suchst du auf dessen Server. { $buttons ->
        [yes] Du kannst auch überall suchen.
       *[no] `{ $match }seek { $typed } everywhere` sucht überall.
    }
seeking =
    {""}**Du suchst { $wish },** { $everywhere ->
        [yes] überall. Wer mit dir spielt, sieht deinen Namen.
       *[no] auf diesem Server.
    } Ich frage dich per DM, bevor du einen Platz bekommst. Bis dahin kannst du allein oder langsame Partien spielen.
seeking-how =
    { $may_widen ->
        [yes] `{ $match }seek { $typed } everywhere` sucht überall, und `{ $match }withdraw` beendet die Suche.
       *[no] `{ $match }withdraw` beendet die Suche.
    }
seek-probe = Du suchst { $wish }. Tische biete ich dir hier an.
seek-line =
    Suche nach { $wish } · { $everywhere ->
        [yes] überall
       *[no] auf einem Server
    } · { $is_reached ->
        [yes] endet { $when }
       *[no] **meine DM hat dich noch nicht erreicht**
    }
seek-found =
    {""}**Ein Tisch für { $game } ist gefunden,** mit { $count ->
        [one] einer weiteren Person.
       *[other] { $count } weiteren Personen.
    }
seek-computers = **Noch kein Tisch für { $game }.** Stattdessen gegen Computer spielen? Wenn nicht, geht deine Suche weiter.
seek-direct-closed = Ich kann dir keine DMs schicken. Dort werden Tische angeboten und gespielt, daher ist deine Suche beendet. Erlaube meine DMs und such noch einmal, oder eröffne hier mit `{ $gamecmd }create` einen Tisch.
seek-direct-pending = Bitte nimm meine Einladung zu einem privaten Chat an. Dort biete ich Tische an, und so lange wartet deine Suche.
seek-fell-through = Aus dem Tisch für { $game } wird nichts. Deine Suche geht weiter und behält ihren Platz.
seek-missed = Du hast den Tisch für { $game } nicht rechtzeitig bestätigt, daher ist deine Suche beendet.
seek-expired = Deine Suche nach { $game } ist abgelaufen.
seek-seated-elsewhere = Deine Suche nach { $game } ist beendet, weil du jetzt mit anderen spielst.
seek-barred = Deine Suche nach { $game } ist beendet, weil du von dort nicht mehr suchen kannst.
done-keep-seeking =
    Deine Suche geht weiter{ $only_people ->
        [yes] , nach einem Tisch ohne Computer.
       *[no] .
    }
done-stop-seeking = Deine Suche ist beendet: { $wish }.

## Ablehnungen

refused-nobody-else = Hier gibt es niemanden sonst zu fragen. `{ $cmd }create` eröffnet einen Tisch.
refused-never-slow = { $game } ist ein Wettlauf und lässt sich nicht langsam spielen.
refused-seek-word = { $word } kenne ich nicht. Nenn ein Spiel, `fast` oder `slow` und `here` oder `everywhere`.
refused-nobody-named = Wen? Nenn oder erwähne die Personen, etwa `{ $match }challenge Ann bettler`.
refused-unknown-invitee = { $name } kenne ich nicht. Erwähne die Person in einem gemeinsamen Kanal, oder gib ihren `#Tag` an.
refused-too-many-invitees = Du kannst höchstens { $most } Personen auf einmal herausfordern.
refused-too-few-seats = Dieser Tisch hat nur { $seats } Plätze. Frag weniger Personen, oder wähl ein anderes Spiel.
refused-too-many-challenges = Du hast schon { $most } offene Herausforderungen. `{ $match }withdraw` zieht eine zurück.
refused-no-challenges = { $name } nimmt von dir keine Herausforderungen an.
refused-challenge-as-guest = { $name } kann ich von hier aus nicht fragen. `{ $gamecmd }create` eröffnet einen Tisch, an den sich alle hier setzen können.
refused-outside-invitee = Die Tische dieses Servers nehmen keine Außenstehenden auf, und { $name } kann diesen Kanal nicht sehen.
refused-resting = { $name } will länger nicht gestört werden, als diese Herausforderung gälte. Versuch es später noch einmal.
refused-challenged-already = Du hast schon eine offene Herausforderung an { $name }. `{ $match }offers` zeigt sie.
refused-challenged-often = { $name } hat deine letzten Herausforderungen nicht angenommen. Versuch es morgen wieder, oder lass dich herausfordern.
refused-invitee-is-busy = { $name } hat zu viele offene Herausforderungen. Versuch es später wieder.
refused-seek-wait = Du hast zuletzt mehrere gesuchte Tische verlassen oder nicht bestätigt. Du kannst { $when } wieder suchen.
refused-seek-everywhere = Dieser Server nimmt keine Außenstehenden auf, daher bleibt eine Suche von hier auf ihm.
refused-too-many-seeks = Gerade suchen zu viele. Versuch es später wieder.
refused-no-such-offer = Für dich ist kein solches Angebot offen. `{ $match }offers` zeigt die offenen.
refused-nothing-to-withdraw = Du hast keine solche Herausforderung oder Suche. `{ $match }offers` zeigt deine.
refused-no-own-challenge = Du hast keine solche Herausforderung. `{ $match }offers` zeigt deine.
refused-sought-table = Dieser Tisch ist nur für die, die eine Suche zusammengebracht hat.
refused-too-many-asked = Du hast gerade oft herausgefordert oder gesucht. Versuch es in { $seconds } s wieder.
