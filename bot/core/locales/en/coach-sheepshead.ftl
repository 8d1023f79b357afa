## What the coach says, by the name of the engine's claim. A sentence may say no more than its claim.

sheepshead-reason =
    { $claim ->
        [only-choice] The rules leave you nothing else.
        [equal-cards] The cards you may play are all worth the same.
        [as-good-as-won] The hand is as good as won, with this card or the next best.
        [as-good-as-lost] The hand is as good as lost, with this card or the next best.
        [strong-hand] Your trump is strong enough: as picker you win { $chance }% of the time.
        [good-position] The hand is thin, but you lead first or are the last to be asked. As picker you win { $chance }% of the time.
        [worth-picking] The hand is thin, but as picker you still win { $chance }% of the time.
        [weak-hand] As picker you would win only { $chance }% of the time.
        [loss-costs-double] A picker who loses pays double.
        [avoid-mauer] Passing with this hand would be a mauer, and this table makes you pay for that.
        [new-deal] Played out, this hand scores { $points } on average, and a new deal costs nothing.
        [raise-stake] Your side wins { $chance }% of the time, so a double pays.
        [keep-stake] You win { $chance }% of the time, and a double would not pay.
        [strong-enough-alone] Alone you win { $chance }% of the time, and share nothing.
        [secretly-alone] You hold { $cards } yourself, so you play alone, and the defenders do not know it.
        [needs-partner] This hand does better with a partner.
        [call-short-suit] You hold only { $number } of this suit, so the defenders are likelier to have to follow it.
        [best-suit-to-call] The called card takes its trick { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [call-frees-bury] It lets you bury { $number } points, against { $rival_number } with { $rival }.
        [cheapest-under] The face-down card takes no trick, and this one would hardly take one anyway.
        [bury-points] That puts { $number } points out of the defenders' reach.
        [bury-to-shorten] With no fail { $suit } left, you can trump that suit.
        [bury-points-and-shorten] That puts { $number } points out of the defenders' reach, and lets you trump { $suit }.
        [bury-weakest] That keeps all your trump and fail aces.
        [draw-trump] Lead trump: it is likely to draw some from the other side.
        [top-trump] Nothing can beat it, and it is likely to draw trump from the other side.
        [lead-called-suit] Lead the called suit: { $cards } has to be played to it, and a defender who cannot follow may trump.
        [lead-winner] This card is likely to take the trick.
        [try-winner] It is the best card left in its suit, and takes the trick { $chance }% of the time.
        [lead-to-trump] Someone on your side is likely to trump it and take the trick.
        [lead-to-partner] Someone on your side is likely to take this trick.
        [force-picker] It is likely to cost the picker a trump.
        [lead-long-suit] Lead your long suit through the picker: someone behind may be out of it, and can trump.
        [lead-low] This lead risks the fewest points.
        [shorten-suit] It is your last fail { $suit }, so you can trump that suit from now on.
        [keep-trump] It saves your trump for later.
        [sure-winner] Nothing can beat it: the trick is yours.
        [take-trick] It is likely to take the trick.
        [trump-in] You cannot follow, and this trump is likely to take the trick.
        [go-ahead] It puts you ahead, so whoever wants the trick must spend a higher card.
        [sure-schmear] The trick is sure to be your side's: give it points.
        [schmear] Your side is likely to take this trick: give it points.
        [risk-schmear] Your side takes this trick { $chance }% of the time, so the points may well come home.
        [leave-to-partner] Your side is likely to take this trick anyway, so keep your stronger cards.
        [nothing-to-give] Your side is likely to take this trick, but you have no points to give it.
        [trick-is-lost] This trick is lost: give it as few points as you can.
        [throw-low] This trick is likely lost: give it as few points as you can.
        [let-it-go] Let this trick go, with as few points as you can.
        [risk-little] This trick is still open, at { $chance }% for your side: risk as few points as you can.
        [pay-to-keep] This trick is likely lost. It costs more points, but keeps the stronger { $cards }.
        [duck] You want few points, and this card is unlikely to take the trick.
        [dump-points] Someone else is likely to take this trick: load it with points.
        [take-cheap-trick] You need a trick to win, and are likely to get this one for only about { $number } points.
        [take-needed-trick] You need a trick to win, and are likely to get this one, with about { $number } points.
        [try-for-trick] You need a trick to win, and this card takes it { $chance }% of the time.
        [shed-high] You are likely to take this trick, so use it to get rid of your highest card.
        [take-fewest] You are likely to take this trick, so add as few points as you can.
        [stay-low] It is your lowest card of this suit, and takes the trick { $chance }% of the time.
        [shorten-to-discard] It is your last card of this suit, so you need not follow it again.
        [takes-more] Your side gets this trick { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [takes-less] You get this trick { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [makes-schneider] The other side ends in schneider { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [avoids-schneider] Your side ends in schneider { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [points-home] Your side gets the points of { $cards } { $chance }% of the time, against { $rival_chance }% if you play { $rival }.
        [keep-points] Kept for later, { $cards } goes to your side { $chance }% of the time, against { $rival_chance }% now.
        [keep-winner]
            { $count ->
                [one] You keep { $cards }, which takes a later trick { $chance }% of the time.
               *[other] You keep { $cards }, of which one takes a later trick { $chance }% of the time.
            }
        [shed-danger] If you kept it and played { $rival }, it would take a later trick { $chance }% of the time.
        [keep-higher] You keep { $cards }, the higher card, for the same points.
        [gets-trick] You end with the trick you need { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [more-points] Your side ends with about { $number } points, against { $rival_number } with { $rival }.
        [fewer-points] You end with about { $number } points, against { $rival_number } with { $rival }.
        [wins-more] You win { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [probably-partner] { $name } is probably the partner.
        [partner-led-trump] { $name } is probably the partner, having led trump.
        [partner-schmeared] { $name } is probably the partner, having given points to the picker.
        [maybe-partner] { $name } is the likeliest partner, at { $chance }%.
        [trump-unseen]
            { $number ->
                [one] The only trump you have not seen is { $cards }.
               *[other] You have not seen { $number } trump, of which { $cards } is the highest.
            }
        [picker-trump] { $name }, the picker, has about { $number } trump left.
        [probably-holds] { $name } probably holds { $cards }.
        [out-of-trump] { $name } has no trump.
        [out-of-suit] { $name } has no fail { $suit }.
        [probably-out-of-suit] { $name } probably has no fail { $suit }.
        [best-on-average] It scores { $points } on average, against { $rival_points } with { $rival }.
        [no-difference] It is close: { $rival } does about as well.
       *[no-plan] I see nothing in its favour.
    }

## Results by role

sheepshead-stats-role =
    { $role ->
        [picker] As picker
        [partner] As partner
        [defender] As defender
       *[nobody] With no picker
    }: { $deals ->
        [one] 1 hand
       *[other] { $deals } hands
    }, { $won }% won, { $points } a hand
