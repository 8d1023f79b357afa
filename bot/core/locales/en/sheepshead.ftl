sheepshead-title = Sheepshead
sheepshead-about = Sheepshead: take tricks, with a secret partner

sheepshead-rules-title = **How to play Sheepshead**
sheepshead-rules-trump = There are 32 cards. **Trump**, best first: Q♣ Q♠ Q♥ Q♦ J♣ J♠ J♥ J♦ A♦ 10♦ K♦ 9♦ 8♦ 7♦. The other clubs, spades and hearts are **fail**: A 10 K 9 8 7. Queens and jacks are only ever trump.
sheepshead-rules-points = **Points:** A 11, 10 10, K 4, Q 3, J 2, which makes 120.
sheepshead-rules-picking = **Picking.** In turn, each player picks up the blind or passes. The picker buries as many cards, and their points count for the picker's side. A good pick has four or five trump with a queen or two.
sheepshead-rules-partner = **The partner.** With five players the picker calls a fail ace, and keeps a card of its suit. Whoever holds the ace is the partner, says nothing, and must play it when that suit is led. With six or seven it is the J♦; with eight the black queens play together. With three or four the picker is alone.
sheepshead-rules-tricks = **Tricks.** Follow the suit led if you can; trump is a suit. The best trump takes the trick, or else the best card of the suit led.
sheepshead-rules-scoring =
    {""}**Scoring.** The picker's side needs { $win } points. Each defender pays or gets { $stake }; it is { $schneider } if the losers are held to schneider (the picker's side under { $picker }, defenders under { $defenders }), and { $notrick } if they take no trick{ $least ->
        [0] .
        [1] {" "}with a point in it.
       *[other] , or under { $least } points in tricks.
    }{ $bump ->
        [yes] {" "}That is doubled if the picker loses.
       *[no] {""}
    }{ $passed ->
        [leaster] {" "}If all pass it is a **leaster**: the fewest points win { $leaster } from each player{ $tricks ->
            [0] , even with no trick.
            [1] , but you need a trick.
           *[other] , but you need { $tricks } tricks.
        }
        [moster] {" "}If all pass it is a **moster**: the most points pay { $moster } to each player.
        [doubler] {" "}If all pass it is a **doubler**: a new hand is played for double.
        [forced] {" "}If all others pass, the last player has to pick.
       *[never] {""}
    }
sheepshead-rules-moving =
    { $buttons ->
        [yes] To move, press a button under your hand, or type `pick`, `call as`, `bury ac kc` or `qs`{ $scenes ->
            [yes] {"."}
           *[no] {" "}in our DM.
        }
       *[no] To move, type `pick`, `pass`, `call as`, `bury ac kc`, or a card such as `qs`.
    }

## Commands and options

sheepshead-command-pick = Pick up the blind
sheepshead-command-pass = Leave the blind to the next player
sheepshead-command-call = Call your partner
sheepshead-command-alone = Play without a partner
sheepshead-command-under = Lay a card face down for an under call
sheepshead-command-bury = Bury as many cards as the blind held
sheepshead-command-play = Play a card
sheepshead-command-blitz = Show two queens or jacks to double
sheepshead-command-crack = Double the stake: crack, or re-crack
sheepshead-command-misdeal = Throw in a hand with no trump, ace or face card
sheepshead-command-decline = Do not blitz, crack or claim a misdeal
sheepshead-argument-partner = For example: as, 10c, jack, or up
sheepshead-argument-card = For example: qs, or 10h
sheepshead-argument-cards = For example: ac kc
sheepshead-option-hands = Hands
sheepshead-option-hands-help = How many hands the sitting has
sheepshead-option-partner = Partner
sheepshead-option-partner-help = How the partner is found
sheepshead-option-no-pick = If all pass
sheepshead-option-no-pick-help = What happens when nobody picks
sheepshead-option-double-on-bump = Double on the bump
sheepshead-option-double-on-bump-help = A picker who loses pays double
sheepshead-option-call-up = Calling up
sheepshead-option-call-up-help = A picker with the J♦ may call the next higher trump
sheepshead-option-crack = Crack
sheepshead-option-crack-help = A defender who could not pick may double
sheepshead-option-around-the-corner = Around the corner
sheepshead-option-around-the-corner-help = The partner may re-crack too
sheepshead-option-blitz = Blitz
sheepshead-option-blitz-help = Both black queens may be shown to double
sheepshead-option-red-blitz = Red blitz
sheepshead-option-red-blitz-help = Both red queens may blitz too
sheepshead-option-misdeal = Misdeal
sheepshead-option-misdeal-help = No trump, ace or face card may be thrown in
sheepshead-option-dealer-sits-out = Dealer sits out
sheepshead-option-dealer-sits-out-help = With six seats, five play
sheepshead-value-called-ace = called ace
sheepshead-value-jack-of-diamonds = jack of diamonds
sheepshead-value-black-queens = black queens
sheepshead-value-leaster = Leaster
sheepshead-value-moster = Moster
sheepshead-value-doubler = Doubler
sheepshead-value-forced = Dealer picks

sheepshead-house-trump = Trump: { $cards }
sheepshead-house-points = Card points: { $points }
sheepshead-house-partner = Partner: whoever holds { $cards }
sheepshead-house-first-trick = Partner: whoever takes the first trick
sheepshead-house-jack-blitz = Jacks may blitz: { $pairs }
sheepshead-house-win = A win: { $win } points, stake { $stake }
sheepshead-house-schneider = Schneider: the picker's side under { $picker }, defenders under { $defenders }, stake { $schneider }
sheepshead-house-no-trick =
    No trick{ $least ->
        [0] {""}
        [1] {" "}with a point in it
       *[other] , or under { $least } points in tricks
    }: stake { $notrick }
sheepshead-house-leaster =
    Leaster: { $tricks ->
        [0] no trick
        [1] 1 trick
       *[other] { $tricks } tricks
    } needed, stake { $leaster }
sheepshead-house-moster = Moster: stake { $moster }
sheepshead-house-mauer = Mauer: whoever passes with { $strong } pays { $mauer } to each other player
sheepshead-mauer-hand =
    at least { $trump ->
        [0] {""}
       *[other] { $trump } trump{ $queens ->
            [0] {""}
           *[other] {" "}and{" "}
        }
    }{ $queens ->
        [0] {""}
        [1] 1 queen
       *[other] { $queens } queens
    }
sheepshead-either = { $one } or { $other }
sheepshead-house-rule = House rule: { $rule }
sheepshead-conflict =
    { $kind ->
        [called-ace] a called ace needs 5 seats, or 6 with the dealer sitting out; with { $seats } seats, partner can be { $instead }
        [jack-of-diamonds] a jack of diamonds partner needs 5 to 7 seats; with { $seats } seats, partner can be { $instead }
        [black-queens] black queens as partners need 4 or 8 seats; with { $seats } seats, partner can be { $instead }
        [no-ace] no ace can be called, since every ace is trump
        [pair] a pair of partner cards leaves no blind, so it needs 4 or 8 seats, not { $seats }
        [picker] a picker with a partner needs 4 to 7 seats, not { $seats }
       *[none] playing with no partner needs 3 or 4 seats; with { $seats } seats, partner can be { $instead }
    }

## The built-in rule sets, which come with their English descriptions

sheepshead-set-break-trump = { $given }
sheepshead-set-clubs-trump = { $given }
sheepshead-set-first-trick = { $given }
sheepshead-set-jack-of-clubs = { $given }
sheepshead-set-must-win = { $given }
sheepshead-set-queen-and-seven = { $given }
sheepshead-set-spitz = { $given }

## Buttons

sheepshead-button-pick = Pick
sheepshead-button-pass = Pass
sheepshead-button-call = Call { $card }
sheepshead-button-call-under = Call { $card } under
sheepshead-button-call-jack = Call J♦
sheepshead-button-call-up = Call up
sheepshead-button-call-trick = First trick's taker
sheepshead-button-alone = Go alone
sheepshead-button-under = Under card ({ $card })
sheepshead-button-blitz = Blitz
sheepshead-button-crack = Crack
sheepshead-button-recrack = Re-crack
sheepshead-button-misdeal = Misdeal
sheepshead-button-decline = No
sheepshead-button-anew = Change the call
sheepshead-button-bury =
    { $missing ->
        [0] Bury { $cards }
       *[other] Choose { $missing } to bury
    }
sheepshead-how-under = Type the card, such as `under { $card }`.
sheepshead-how-bury =
    Type them, such as `{ $example }`.{ $called ->
        [yes] {" "}Until then you can still change your call.
       *[no] {""}
    }

## The table and the hand

sheepshead-heading = Hand { $hand } of { $hands }
sheepshead-dealing =
    { $cards } cards each, { $blind ->
        [0] no blind
       *[other] { $blind } in the blind
    }
sheepshead-this-deal = this hand
sheepshead-role =
    { $role ->
        [picker] Picker
        [partner] Partner
       *[defender] Defender
    }
sheepshead-dealer = Dealer
sheepshead-sits-out = sits out
sheepshead-note-out = Out
sheepshead-tricks =
    { $count ->
        [one] 1 trick
       *[other] { $count } tricks
    }
sheepshead-score = score { $score }
sheepshead-stake = Stake ×{ $times }
sheepshead-call =
    { $kind ->
        [alone] Alone
        [under] Called { $cards } under
        [card] Partner: { $cards }
        [up] Called up: { $cards }
        [trick] Partner: 1st trick
        [pair] Partners: { $cards }
        [extra] { $cards } with { $extra }
       *[fail] Called { $cards }
    }
sheepshead-last = Last: { $name }
sheepshead-this-trick = This trick: { $cards }
sheepshead-last-trick = Last trick: { $cards }, to { $name }
sheepshead-face-down = a face-down card
sheepshead-suit =
    { $led ->
        [clubs] clubs
        [diamonds] diamonds
        [hearts] hearts
        [spades] spades
       *[trump] trump
    }

sheepshead-misdealt = { $name } claims a misdeal with { $cards }
sheepshead-passed = { $name } passes
sheepshead-all-passed =
    All have passed: { $then ->
        [leaster] a **leaster**. The fewest points win, { $tricks ->
            [0] even with no trick
            [1] if you take a trick
           *[other] if you take { $tricks } tricks
        }
        [moster] a **moster**. The most points pay
       *[doubler] a **doubler**. A hand will be played for double
    }
sheepshead-picked = { $name } picks
sheepshead-picked-forced = { $name } has to pick
sheepshead-buried = { $name } has buried
sheepshead-called =
    { $kind ->
        [alone] The picker goes **alone**
        [under] The picker calls **{ $cards }**, with a card under
        [card] Whoever holds **{ $cards }** is the partner
        [up] The picker calls up to **{ $cards }**
        [trick] Whoever takes the first trick is the partner
        [pair] The holders of **{ $cards }** play together
        [extra] One player holds { $cards }, and **{ $extra }** is their partner
       *[fail] The picker calls **{ $cards }**
    }
sheepshead-blitzed = { $name } **blitzes** with { $cards }
sheepshead-cracked = { $name } **cracks**
sheepshead-recracked = { $name } **re-cracks**
sheepshead-played = { $name } plays { $cards }
sheepshead-trick-won =
    { $name } takes the trick, { $points ->
        [one] 1 point
       *[other] { $points } points
    }
sheepshead-partner-shown =
    { $picked ->
        [yes] { $name } **is the partner**
       *[no] { $name } **is one of the partners**
    }
sheepshead-alone-shown = { $name } **is alone**

sheepshead-window =
    { $task ->
        [misdeal] Time to claim a misdeal.
        [blitz] Time to blitz.
        [crack] Time to crack.
        [recrack] The picker may re-crack.
       *[corner] The partner may re-crack.
    }
sheepshead-status =
    { $task ->
        [break] The next deal is coming.
        [over] The sitting is over.
        [pick] { $name } picks or passes.
        [call] { $name } has the blind.
        [under] { $name } has the blind.
        [bury] { $name } has the blind.
        [lead] { $name } leads.
        [play] { $name } to follow { $suit }.
       *[window] { $window }
    }
sheepshead-status-you =
    { $task ->
        [pick] **Your turn:** pick up the blind, or pass.
        [call] **You have the blind.** Call your partner, or go alone.
        [under] **Lay one card face down.** It counts as the called suit and takes no trick.
        [bury] **Bury { $count } cards.** Their points count for your side.
        [lead] **Your lead.**
        [play] **Your turn:** follow { $suit }.
        [free] **Your turn:** you have no { $suit }, so you need not follow.
        [misdeal] **Claim a misdeal?** You have no trump, ace or face card.
        [blitz] **Blitz?** It shows your { $jacks ->
            [yes] queens or jacks
           *[no] queens
        } and doubles the stake.
        [crack] **Crack?** It doubles the stake.
        [recrack] **Re-crack?** It doubles the stake again.
        [corner] **Re-crack?** It doubles the stake again, and shows you to be the partner.
       *[unable] { $window } You cannot, but only you know that.
    }
sheepshead-caption =
    { $task ->
        [break] Hand over
        [over] Sitting over
        [pick] Pick or pass
        [call] The picker has the blind
        [under] The picker has the blind
        [bury] The picker has the blind
        [lead]
            { $won ->
                [yes] Trick taken, new lead
               *[no] Waiting for the lead
            }
        [play] Led: { $suit }
       *[window] { $window }
    }
sheepshead-caption-you =
    { $task ->
        [pick] Pick or pass?
        [call] Call your partner
        [under] Lay a card face down
        [bury] Bury { $count } cards
        [lead] Your lead
        [play] Follow { $suit }
        [free] Your turn: no { $suit }
       *[window] { $window }
    }

sheepshead-you-are =
    { $role ->
        [picker] You are the **picker**.
        [partner] You are the **partner**.
        [pair] You are one of the two **partners**.
        [alone] You are **alone**, and nobody knows yet.
       *[defender] You **defend**.
    }
sheepshead-your-points = Your points: { $points }
sheepshead-your-trump = Trump: { $cards }
sheepshead-your-fail = Fail: { $cards }
sheepshead-blind = Blind: { $cards }
sheepshead-bury = Buried: { $cards }
sheepshead-under = Under: { $cards }

## After a hand

sheepshead-thrown-in = **The deal is thrown in**
sheepshead-result = **Hand { $hand } of { $hands } is over**
sheepshead-verdict =
    { $names } { $won ->
        [yes]
            { $count ->
                [one] **wins**
               *[other] **win**
            }
       *[no]
            { $count ->
                [one] **loses**
               *[other] **lose**
            }
    }, { $points } to { $against }.
sheepshead-price =
    { $level ->
        [3] No trick:{" "}
        [2] Schneider:{" "}
       *[1] {""}
    }{ $level ->
        [1] Each
       *[other] each
    } defender { $won ->
        [yes] pays
       *[no] gets
    } { $stake }{ $bumped ->
        [yes] , doubled on the bump.
       *[no] .
    }
sheepshead-price-too-few =
    { $least ->
        [1] Tricks with no points count as none.
       *[other] Under { $least } points in tricks count as no trick.
    }
sheepshead-price-alone =
    Each of the others { $won ->
        [yes] pays
       *[no] gets
    } { $stake }.
sheepshead-verdict-fewest =
    { $name } **wins** with the fewest points{ $tricks ->
        [0] {""}
        [1] {""}
       *[other] {" "}of those with at least { $tricks } tricks
    }, { $points }.
sheepshead-verdict-most = { $name } **pays** for the most points, { $points }.
sheepshead-verdict-every-trick = { $name } **wins** by taking every trick.
sheepshead-verdict-tie =
    { $mauer ->
        [yes] It is a tie.
       *[no] It is a tie, and nobody pays.
    }
sheepshead-verdict-too-few-tricks = Nobody wins without { $tricks } tricks.
sheepshead-verdict-mauer =
    {""}**Mauer:** { $hands } passed with { $strong }, and { $count ->
        [one] pays
       *[other] each pays
    } { $stake } to every other player.
sheepshead-mauer-passed = { $name } ({ $cards })
sheepshead-result-mauer = Mauer
sheepshead-result-mauer-pays =
    { $count ->
        [one] Mauer: { $name } pays { $stake } to every other player
       *[other] Each mauer pays { $stake } to every other player
    }
sheepshead-result-mauer-why = Passed with { $strong }
sheepshead-result-defenders = The defenders win
sheepshead-result-others = All but { $name } win
sheepshead-result-margin =
    { $points } to { $against }{ $level ->
        [3] {" "}· No trick
        [2] {" "}· Schneider
       *[1] {""}
    }
sheepshead-result-taken =
    { $points ->
        [one] 1 point
       *[other] { $points } points
    }
sheepshead-pile-blind = Blind
sheepshead-pile-bury = Buried
sheepshead-pile-last = Last trick
sheepshead-points-taken = Points in tricks: { $points }
sheepshead-points-buried = Points in the bury: { $points }
sheepshead-scorecard = **Scorecard**
sheepshead-scorecard-line =
    { $name }: { $earlier }**{ $last }**{ $hands ->
        [one] {""}
       *[other] {" "}= { $total }
    }

## Broken rules

sheepshead-refused-no-hand = The next hand has not been dealt yet.
sheepshead-refused-sitting-out = You sit this hand out.
sheepshead-refused-not-your-turn = It is not your turn: { $name } is next.
sheepshead-refused-not-now =
    This is the time to { $task ->
        [pick] pick or pass
        [call] call your partner or go alone; the bury comes after that
        [under] lay a card face down
        [bury] bury
        [play] play a card
        [misdeal] claim a misdeal or decline
        [blitz] blitz or decline
        [crack] crack or decline
       *[other] re-crack or decline
    }.
sheepshead-refused-must-pick = All others have passed, so you have to pick.
sheepshead-refused-not-held = You do not hold { $cards }.
sheepshead-refused-bury-count = You bury { $wanted } cards, not { $named }.
sheepshead-refused-bury-tied =
    Having called { $card }, you must keep { $count ->
        [one] { $keep }
       *[other] one of { $keep }
    }.
sheepshead-refused-face-down = { $card } is your under card. It stays face down until you play it.
sheepshead-refused-no-under = You have no face-down card.
sheepshead-refused-no-misdeal = A misdeal takes a hand with no trump, no ace and no face card.
sheepshead-refused-no-blitz = A blitz takes { $pairs }.
sheepshead-refused-partner-cracks = You are the partner, and the partner may not crack.
sheepshead-refused-only-partner = Only the partner may re-crack now.
sheepshead-refused-call-table = This table does not find the partner that way.
sheepshead-refused-call-card = Only a fail ace can be called, or a fail ten if you have all the aces.
sheepshead-refused-call-own = You cannot call a card that you hold.
sheepshead-refused-call-hold = To call an ace you need a fail card of its suit.
sheepshead-refused-call-must-be-under = You have no card in the suit of any missing ace, so the call has to be under.
sheepshead-refused-call-not-under = You may call under only if you have no plain call.
sheepshead-refused-call-ten = To call a ten you need every fail ace.
sheepshead-refused-call-up = To call up you need { $card }.
sheepshead-refused-follow =
    You must follow { $suit }.{ $trump ->
        [yes] {""}
       *[no] {" "}A trump never counts as its printed suit.
    }
sheepshead-refused-play-called = { $card } was called, so it has to go to the first trick of its suit.
sheepshead-refused-keep-called = { $card } was called, so you keep it until its suit is led.
sheepshead-refused-play-ace = Having called { $card }, you play the ace to the first trick of its suit.
sheepshead-refused-keep-tied = Having called { $card }, you keep that card until its suit is led.
