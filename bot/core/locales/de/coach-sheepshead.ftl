## What the coach says, by the name of the engine's claim. A sentence may say no more than its claim.

sheepshead-reason =
    { $claim ->
        [only-choice] Die Regeln lassen dir nichts anderes.
        [equal-cards] Die Karten, die du spielen darfst, sind alle gleichwertig.
        [as-good-as-won] Das Spiel ist so gut wie gewonnen, mit dieser Karte wie mit der nächstbesten.
        [as-good-as-lost] Das Spiel ist so gut wie verloren, mit dieser Karte wie mit der nächstbesten.
        [strong-hand] Dein Trumpf reicht: Als Spielmacher gewinnst du zu { $chance } %.
        [good-position] Das Blatt ist dünn, aber du spielst zuerst aus oder wirst zuletzt gefragt. Als Spielmacher gewinnst du zu { $chance } %.
        [worth-picking] Das Blatt ist dünn, aber als Spielmacher gewinnst du noch zu { $chance } %.
        [weak-hand] Als Spielmacher würdest du nur zu { $chance } % gewinnen.
        [loss-costs-double] Verliert der Spielmacher, zahlt er doppelt.
        [avoid-mauer] Mit diesem Blatt zu passen wäre gemauert, und das kostet an diesem Tisch.
        [new-deal] Ausgespielt bringt dieses Blatt im Schnitt { $points }, und neu zu geben kostet nichts.
        [raise-stake] Deine Partei gewinnt zu { $chance } %, also lohnt sich das Verdoppeln.
        [keep-stake] Du gewinnst zu { $chance } %, und Verdoppeln lohnt sich nicht.
        [strong-enough-alone] Allein gewinnst du zu { $chance } % und musst nichts teilen.
        [secretly-alone] Du hast { $cards } selbst, spielst also allein, und die Gegner wissen es nicht.
        [needs-partner] Dieses Blatt fährt mit einem Partner besser.
        [call-short-suit] Du hast von dieser Farbe nur { $number }, also müssen die Gegner eher bedienen.
        [best-suit-to-call] Die gerufene Karte holt ihren Stich zu { $chance } %, statt zu { $rival_chance } % mit { $rival }.
        [call-frees-bury] So kannst du { $number } Augen drücken, statt { $rival_number } mit { $rival }.
        [cheapest-under] Die verdeckte Karte macht keinen Stich, und diese würde ohnehin kaum einen machen.
        [bury-points] Damit sind { $number } Augen vor den Gegnern sicher.
        [bury-to-shorten] Ohne { $suit } als Fehlfarbe kannst du diese Farbe stechen.
        [bury-points-and-shorten] Damit sind { $number } Augen vor den Gegnern sicher, und du kannst { $suit } stechen.
        [bury-weakest] So behältst du jeden Trumpf und jedes Fehl-Ass.
        [draw-trump] Spiel Trumpf aus: Das zieht der anderen Partei wahrscheinlich Trumpf.
        [top-trump] Das schlägt niemand, und es zieht der anderen Partei wahrscheinlich Trumpf.
        [lead-called-suit] Spiel die gerufene Farbe an: { $cards } muss darauf fallen, und ein Gegner, der nicht bedienen kann, darf stechen.
        [lead-winner] Diese Karte holt wahrscheinlich den Stich.
        [try-winner] Sie ist die höchste verbliebene Karte ihrer Farbe und holt den Stich zu { $chance } %.
        [lead-to-trump] Jemand aus deiner Partei sticht wahrscheinlich und holt den Stich.
        [lead-to-partner] Jemand aus deiner Partei holt wahrscheinlich diesen Stich.
        [force-picker] Das kostet den Spielmacher wahrscheinlich einen Trumpf.
        [lead-long-suit] Spiel deine lange Farbe durch den Spielmacher: Vielleicht hat sie dahinter jemand nicht und kann stechen.
        [lead-low] Dieses Ausspiel riskiert die wenigsten Augen.
        [shorten-suit] Das ist deine letzte Fehlkarte in { $suit }, also kannst du diese Farbe künftig stechen.
        [keep-trump] So sparst du deinen Trumpf für später.
        [sure-winner] Das schlägt niemand mehr: Der Stich ist deiner.
        [take-trick] Das holt wahrscheinlich den Stich.
        [trump-in] Du kannst nicht bedienen, und dieser Trumpf holt wahrscheinlich den Stich.
        [go-ahead] Damit liegst du vorn, und wer den Stich will, muss eine höhere Karte opfern.
        [sure-schmear] Der Stich gehört sicher deiner Partei: Schmier Augen hinein.
        [schmear] Deine Partei holt diesen Stich wahrscheinlich: Schmier Augen hinein.
        [risk-schmear] Deine Partei holt diesen Stich zu { $chance } %, die Augen können also gut ankommen.
        [leave-to-partner] Deine Partei holt diesen Stich wahrscheinlich ohnehin, also behalt deine stärkeren Karten.
        [nothing-to-give] Deine Partei holt diesen Stich wahrscheinlich, aber du kannst keine Augen schmieren.
        [trick-is-lost] Dieser Stich ist verloren: Gib so wenig Augen wie möglich.
        [throw-low] Dieser Stich ist wohl verloren: Gib so wenig Augen wie möglich.
        [let-it-go] Lass diesen Stich ziehen, mit so wenig Augen wie möglich.
        [risk-little] Dieser Stich ist noch offen, mit { $chance } % für deine Partei: Riskier so wenig Augen wie möglich.
        [pay-to-keep] Dieser Stich ist wohl verloren. Das kostet mehr Augen, aber du behältst die stärkere Karte { $cards }.
        [duck] Du willst wenig Augen, und diese Karte holt den Stich wohl nicht.
        [dump-points] Wahrscheinlich holt jemand anderes diesen Stich: Lade ihn mit Augen voll.
        [take-cheap-trick] Zum Gewinnen brauchst du einen Stich, und diesen bekommst du wahrscheinlich für nur etwa { $number } Augen.
        [take-needed-trick] Zum Gewinnen brauchst du einen Stich, und diesen bekommst du wahrscheinlich, mit etwa { $number } Augen.
        [try-for-trick] Zum Gewinnen brauchst du einen Stich, und diese Karte holt ihn zu { $chance } %.
        [shed-high] Du holst diesen Stich wahrscheinlich, also werd dabei deine höchste Karte los.
        [take-fewest] Du holst diesen Stich wahrscheinlich, also gib so wenig Augen wie möglich dazu.
        [stay-low] Sie ist deine niedrigste Karte dieser Farbe und holt den Stich zu { $chance } %.
        [shorten-to-discard] Sie ist deine letzte Karte dieser Farbe, du musst sie also nicht mehr bedienen.
        [takes-more] Deine Partei bekommt diesen Stich zu { $chance } %, statt zu { $rival_chance } % mit { $rival }.
        [takes-less] Du bekommst diesen Stich zu { $chance } %, statt zu { $rival_chance } % mit { $rival }.
        [makes-schneider] Die andere Partei bleibt zu { $chance } % Schneider, statt zu { $rival_chance } % mit { $rival }.
        [avoids-schneider] Deine Partei bleibt zu { $chance } % Schneider, statt zu { $rival_chance } % mit { $rival }.
        [points-home] Die Augen von { $cards } bekommt deine Partei zu { $chance } %, statt zu { $rival_chance } %, wenn du { $rival } spielst.
        [keep-points] Hebst du { $cards } auf, geht die Karte zu { $chance } % an deine Partei, jetzt nur zu { $rival_chance } %.
        [keep-winner]
            { $count ->
                [one] Du behältst { $cards } und holst damit später zu { $chance } % einen Stich.
               *[other] Du behältst { $cards } und holst mit einer davon später zu { $chance } % einen Stich.
            }
        [shed-danger] Behältst du sie und spielst { $rival }, holt sie später zu { $chance } % einen Stich.
        [keep-higher] Für dieselben Augen behältst du die höhere Karte { $cards }.
        [gets-trick] Den nötigen Stich hast du am Ende zu { $chance } %, statt zu { $rival_chance } % mit { $rival }.
        [more-points] Deine Partei kommt auf etwa { $number } Augen, statt auf { $rival_number } mit { $rival }.
        [fewer-points] Du kommst auf etwa { $number } Augen, statt auf { $rival_number } mit { $rival }.
        [wins-more] Du gewinnst zu { $chance } %, statt zu { $rival_chance } % mit { $rival }.
        [probably-partner] { $name } ist wahrscheinlich der Partner.
        [partner-led-trump] { $name } hat Trumpf ausgespielt und ist wahrscheinlich der Partner.
        [partner-schmeared] { $name } hat dem Spielmacher Augen geschmiert und ist wahrscheinlich der Partner.
        [maybe-partner] Am ehesten ist { $name } der Partner, zu { $chance } %.
        [trump-unseen]
            { $number ->
                [one] Als einzigen Trumpf hast du { $cards } noch nicht gesehen.
               *[other] Du hast { $number } Trümpfe noch nicht gesehen, der höchste ist { $cards }.
            }
        [picker-trump] { $name } hat als Spielmacher noch etwa { $number } Trumpf.
        [probably-holds] { $name } hat wahrscheinlich { $cards }.
        [out-of-trump] { $name } hat keinen Trumpf.
        [out-of-suit] { $name } hat keine Fehlkarte in { $suit }.
        [probably-out-of-suit] { $name } hat wahrscheinlich keine Fehlkarte in { $suit }.
        [best-on-average] Das bringt im Schnitt { $points }, statt { $rival_points } mit { $rival }.
        [no-difference] Es ist knapp: { $rival } ist etwa ebenso gut.
       *[no-plan] Ich sehe nichts, was dafür spricht.
    }

## Results by role

sheepshead-stats-role =
    { $role ->
        [picker] Als Spielmacher
        [partner] Als Partner
        [defender] Als Gegner
       *[nobody] Ohne Spielmacher
    }: { $deals ->
        [one] 1 Spiel
       *[other] { $deals } Spiele
    }, { $won } % gewonnen, { $points } je Spiel
