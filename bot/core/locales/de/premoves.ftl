### Premoves.

command-premove = Einen Zug vormerken: `premove pass`, `premove qc`, `premove skip` oder `premove off`
button-premove = Vormerken
button-premove-off = Alles zurücknehmen
premove-tip = Zwischen deinen Zügen merkst du mit `premove` den nächsten vor.
premove-none = Du hast nichts vorgemerkt. Was du wählst, spiele ich, wenn du dran bist. Niemand sonst sieht es.
premove-nothing =
    { $asked ->
        [yes] Vormerken kannst du zwischen deinen Zügen.
       *[no] Gerade gibt es nichts vorzumerken.
    }
premove-set = **Vorgemerkt:** { $premoves }.
premove-due = Deinen vorgemerkten Zug mache ich gleich: { $premove }.
premove-lapsed = Dein vorgemerkter Zug ({ $premove }) ist verfallen.
premove-how-off = `premove off` nimmt das zurück.

refused-premove-race = In einem Rennen lässt sich nichts vormerken.
refused-premove-your-turn = Du bist jetzt dran, also mach den Zug selbst. Es wurde nichts gespielt.
refused-premove-stale = Der Knopf galt für einen früheren Stich, also wurde nichts vorgemerkt.
refused-premove-not-open = Das lässt sich gerade nicht vormerken.

## Sheepshead

sheepshead-premove =
    { $case ->
        [pick] passen
        [window] in diesem Spiel nicht verdoppeln
        [lead] { $card } ausspielen
        [suit] { $card }, wenn { $suit } ausgespielt wird
       *[any] { $card } spielen
    }
sheepshead-premove-button-decline = Nicht verdoppeln
sheepshead-premove-button-lead = { $card } ausspielen
sheepshead-premove-how-pass =
    { $buttons ->
        [yes] **Passen** lässt den Stock liegen, wenn du gefragt wirst.
       *[no] `premove pass` lässt den Stock liegen, wenn du gefragt wirst.
    }
sheepshead-premove-how-decline =
    { $buttons ->
        [yes] **Nicht verdoppeln** sagt in diesem Spiel Nein zu jedem Blitz und Kontra.
       *[no] `premove decline` sagt in diesem Spiel Nein zu jedem Blitz und Kontra.
    }
sheepshead-premove-how-card =
    { $buttons ->
        [yes] Wähl deine Karte für diesen Stich.
       *[no] `premove { $card }` spielt diese Karte in diesem Stich.
    }
sheepshead-premove-how-follow =
    { $buttons ->
        [yes] Wähl für deinen nächsten Stich bis zu eine Karte je Farbe. Sie wird gespielt, wenn ihre Farbe ausgespielt wird.
       *[no] `premove follow { $example }` nennt eine Karte je Farbe. Sie wird in deinem nächsten Stich gespielt, wenn ihre Farbe ausgespielt wird.
    }
sheepshead-premove-how-lead =
    { $buttons ->
        [yes] Mit **ausspielen** wählst du die Karte für den Fall, dass du den nächsten Stich eröffnest.
       *[no] `premove lead { $card }` wird gespielt, wenn du den nächsten Stich eröffnest.
    }

## Bettler and President

climbing-premove =
    { $skips ->
        [yes] für den Rest dieses Stichs passen
       *[no] { $cards } spielen
    }
climbing-premove-button-skip = Stich auslassen
climbing-premove-how-skip =
    { $buttons ->
        [yes] **Stich auslassen** passt für dich, bis der Stich vorbei ist.
       *[no] `premove skip` passt für dich, bis der Stich vorbei ist.
    }
climbing-premove-how-play =
    { $buttons ->
        [yes] Gewählte Karten spiele ich in deinem nächsten Zug, wenn sie noch erlaubt sind. Sie gehen dem Passen vor.
       *[no] `premove { $example }` spielt das in deinem nächsten Zug, wenn es noch erlaubt ist. Es geht dem Passen vor.
    }
