## What the coach says, by the name of the engine's claim. A sentence may say no more than its claim.

bettler-reason =
    { $claim ->
        [go-out]
            { $count ->
                [one] Das ist deine letzte Karte: Du bist fertig.
               *[other] Das sind deine letzten Karten: Du bist fertig.
            }
        [run-out] Das kann niemand schlagen, und du kannst vorn bleiben, bis du fertig bist.
        [sure-lead] Das kann niemand schlagen, also spielst du danach aus.
        [take-lead] Das holt wahrscheinlich den Stich, sodass du danach ausspielst.
        [win-back] Wird das überboten, holst du den Stich wahrscheinlich zurück.
        [block]
            { $number ->
                [one] { $name } hat noch eine Karte und kann hierauf nicht fertig werden.
               *[other] { $name } hat noch { $number } Karten und kann hierauf nicht fertig werden.
            }
        [shed-low] Werde niedrige Karten los, solange es geht.
        [cheapest] Billiger kannst du in diesem Stich nicht mitgehen.
        [lead-lowest] Spiel das Niedrigste aus, und behalt die höheren Karten zum Überbieten.
        [lowest-whole] Das ist dein niedrigster Zug, der keinen Satz zerreißt.
        [lone-card] So wirst du eine einzelne Karte los und zerreißt keinen Satz.
        [whole-set] So wirst du einen ganzen Satz aus { $number } Karten auf einmal los.
        [revolution] Kehr die Rangfolge um: Deine übrigen Karten gewinnen dadurch.
        [cannot-beat] Du hast nichts, was das schlägt.
        [keep-set] Jeder Zug würde einen Satz zerreißen.
        [save-high-cards] Was du hier spielen könntest, ist hoch oder zerreißt einen Satz, also spar es dir.
        [give-useless] Gib das Niedrigste ab, und behalt die höheren Karten.
        [give-lone] Eine einzelne Karte loszuwerden kostet einen ganzen Zug, also gib sie ab und behalt deine Sätze.
        [give-pair] Ein ganzes Paar abzugeben lässt deine übrigen Sätze, wie sie sind.
        [holds-up] { $name } wird in diesem Stich zu { $chance } % fertig, statt zu { $rival_chance } % mit { $rival }.
        [wins-trick] Du spielst danach zu { $chance } % aus, statt zu { $rival_chance } % mit { $rival }.
        [keeps-whole] So bleiben { $cards } zusammen.
        [keep-winner] Du behältst { $cards } und holst damit später zu { $chance } % einen Stich.
        [keep-for-last] { $cards } kannst du wahrscheinlich zuletzt spielen, wenn egal ist, wer darübergeht.
        [fits-later] { $cards } wirst du später zu { $chance } % noch auf die Karten anderer los.
        [would-be-beaten] { $rival } würde wahrscheinlich überboten.
        [fewer-sets]
            { $number ->
                [one] So bleibt dir ein Satz, statt { $rival_number } mit { $rival }.
               *[other] So bleiben dir { $number } Sätze, statt { $rival_number } mit { $rival }.
            }
        [keep-higher] Du behältst mit { $cards } das Höhere.
        [more-leads] Du holst im Schnitt noch { $mean } Stiche, statt { $rival_mean } mit { $rival }.
        [out-first] Du wirst zu { $chance } % zuerst fertig, statt zu { $rival_chance } % mit { $rival }.
        [out-next] Du wirst zu { $chance } % als Nächstes fertig, statt zu { $rival_chance } % mit { $rival }.
        [avoids-last] Du landest zu { $chance } % auf dem letzten Platz, statt zu { $rival_chance } % mit { $rival }.
        [highest-unseen] Das Höchste, was die anderen noch haben: { $cards }.
        [surely-holds] { $name } hat { $cards }.
        [probably-holds]
            { $count ->
                [one] { $name } hat wahrscheinlich { $cards }.
               *[other] { $name } hat wahrscheinlich mindestens einmal { $rank }.
            }
        [probably-nothing-above] { $name } hat wahrscheinlich nichts über { $rank }.
        [probably-one-set] { $name } hat wahrscheinlich nur noch einen Satz.
        [probably-no-pair] { $name } hat wahrscheinlich kein Paar.
        [best-on-average] Das bringt im Schnitt { $points }, statt { $rival_points } mit { $rival }.
        [no-difference] Es ist knapp: { $rival } ist etwa ebenso gut.
       *[no-plan] Ich sehe nichts, was dafür spricht.
    }
president-reason = { bettler-reason }

## Results by role

bettler-stats-role =
    { $role ->
        [none] In einer ersten Runde
       *[other] Als { climbing-role }
    }: { $deals ->
        [one] 1 Runde
       *[other] { $deals } Runden
    }, { $points } Punkte je Runde
president-stats-role = { bettler-stats-role }
