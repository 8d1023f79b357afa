## What the coach says, by the name of the engine's claim. A sentence may say no more than its claim.

bettler-reason =
    { $claim ->
        [go-out]
            { $count ->
                [one] It is your last card: you are out.
               *[other] These are your last cards: you are out.
            }
        [run-out] Nobody can beat this, and you can keep the lead until you are out.
        [sure-lead] Nobody can beat this, so you lead next.
        [take-lead] This is likely to win the trick, so that you lead next.
        [win-back] If this is beaten, you are likely to win the trick back.
        [block]
            { $number ->
                [one] { $name } has one card left, and cannot go out on this.
               *[other] { $name } has { $number } cards left, and cannot go out on this.
            }
        [shed-low] Get rid of low cards while you can.
        [cheapest] It is your cheapest way to stay in this trick.
        [lead-lowest] Lead your lowest, and keep the higher cards to answer with.
        [lowest-whole] It is your lowest play that breaks up no set.
        [lone-card] It gets rid of a lone card, and breaks up no set.
        [whole-set] It gets rid of a whole set of { $number } at once.
        [revolution] Reverse the ranks: on the whole, your other cards gain by it.
        [cannot-beat] You have nothing that beats it.
        [keep-set] Any play would break up a set.
        [save-high-cards] Anything you could play here is high or breaks up a set, so save it.
        [give-useless] Give your lowest, and keep the higher cards.
        [give-lone] A lone card costs a whole turn to get rid of, so give that and keep your sets.
        [give-pair] Giving a whole pair leaves your other sets as they are.
        [holds-up] { $name } goes out in this trick { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [wins-trick] You get the next lead { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [keeps-whole] You keep { $cards } together.
        [keep-winner]
            { $count ->
                [one] You keep { $cards }, which wins a later trick { $chance }% of the time.
               *[other] You keep { $cards }, which win a later trick { $chance }% of the time.
            }
        [keep-for-last] You can likely play { $cards } last, when it no longer matters who beats it.
        [fits-later] You can still play { $cards } on someone else's cards later, { $chance }% of the time.
        [would-be-beaten] { $rival } would likely be beaten.
        [fewer-sets]
            { $number ->
                [one] That leaves you one set to get rid of, against { $rival_number } with { $rival }.
               *[other] That leaves you { $number } sets to get rid of, against { $rival_number } with { $rival }.
            }
        [keep-higher] You keep the higher { $cards }.
        [more-leads] You go on to win { $mean } tricks on average, against { $rival_mean } with { $rival }.
        [out-first] You go out first { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [out-next] You go out next { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [avoids-last] You end up last { $chance }% of the time, against { $rival_chance }% with { $rival }.
        [highest-unseen] The highest that the others still hold: { $cards }.
        [surely-holds] { $name } holds { $cards }.
        [probably-holds]
            { $count ->
                [one] { $name } probably holds { $cards }.
               *[other] { $name } probably holds at least one { $rank }.
            }
        [probably-nothing-above] { $name } probably has nothing above { $rank }.
        [probably-one-set] { $name } probably has just one set left.
        [probably-no-pair] { $name } probably has no pair.
        [best-on-average] It scores { $points } on average, against { $rival_points } with { $rival }.
        [no-difference] It is close: { $rival } does about as well.
       *[no-plan] I see nothing in its favour.
    }
president-reason = { bettler-reason }

## Results by role

bettler-stats-role =
    { $role ->
        [none] In a first round
       *[other] As { climbing-role }
    }: { $deals ->
        [one] 1 round
       *[other] { $deals } rounds
    }, { $points } points a round
president-stats-role = { bettler-stats-role }
