### Playing at several tables.

command-turns = Deine Tische, der dringendste zuerst

turns = **Deine Tische**
turns-none = Du hast gerade keinen Tisch. `{ $match }seek` sucht dir Mitspieler, und `{ $gamecmd }create` eröffnet einen Tisch.
turns-how =
    { $buttons ->
        [yes] {""}
       *[no] Tipp einen Code, um dieses Blatt noch einmal zu bekommen.
    }
turns-offers =
    Du hast { $count ->
        [one] eine offene Herausforderung oder Suche
       *[other] { $count } offene Herausforderungen oder Suchen
    }{ $buttons ->
        [yes] .
       *[no] : `{ $match }offers`.
    }
button-offers = Herausforderungen und Suchen
turns-link = Zum Blatt
turns-yours = **du bist dran**
turns-until = **du bist dran**, Frist: { $when }
turns-in = noch { $span }
turns-held = ein Computer vertritt dich
turns-not-ready = du bist noch nicht bereit
turns-others = die anderen sind dran
turns-paused = pausiert
turns-lobby = wartet auf den Beginn
turns-aside = beiseitegelegt
turns-over = beendet

which-table = **Für welchen Tisch ist das?**
which-table-more = Für jeden anderen nennt `{ $match }turns` den Code, den du deinem Befehl voranstellst.
which-table-how =
    { $buttons ->
        [yes]
            { $direct ->
                [yes] Nächstes Mal kannst du auf die Nachricht des Tisches antworten.
               *[no] {""}
            }
       *[no] Tipp seinen Code, etwa { $example }. Antworte nächstes Mal auf die Nachricht des Tisches, oder stell seinen Code voran.
    }
refused-no-table-waits = Keiner deiner Tische wartet auf dich. `{ $match }turns` zeigt sie.
lesson-table-waits = Das galt der Lektion. Auch ein Tisch wartet auf dich: `{ $match }turns` beendet die Lektion und zeigt ihn.
