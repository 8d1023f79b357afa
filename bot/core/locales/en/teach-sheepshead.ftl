## Glossary

sheepshead-term-trump = **Trump:** all queens, jacks and diamonds, from Q♣ down to 7♦. They make one suit, and any of them beats any other card.
sheepshead-term-fail = **Fail:** the clubs, spades and hearts that are not trump. Each runs A 10 K 9 8 7.
sheepshead-term-blind = **Blind:** the cards dealt face down, which the picker takes.
sheepshead-term-picker = **Picker:** the player who picks up the blind, and whose side needs { $win } of the { $total } points.
sheepshead-term-partner = **Partner:** whoever holds the called ace or the J♦. They play with the picker, in secret until that card falls.
sheepshead-term-bury = **Bury:** the cards that the picker lays away. Their points count for the picker's side if it takes a trick.
sheepshead-term-hold = **Hold card:** the picker's last card of the called suit. It has to be kept until that suit is led.
sheepshead-term-under = **Under, or unknown:** with no suit to call, the picker lays any card face down. It stands in for the called suit and takes no trick.
sheepshead-term-alone = **Alone:** the picker plays without a partner, and wins or pays all the stakes.
sheepshead-term-schmear = **Schmear:** to give a card worth many points, such as an ace or a ten, to a trick that your side is taking.
sheepshead-term-schneider =
    {""}**Schneider:** the picker's side has under { $picker } points, or the defenders under { $defenders }. The stake is then { $schneider } instead of { $stake }, and { $notrick } with no trick{ $least ->
        [0] {" "}at all.
        [1] {" "}that has a point in it.
       *[other] , or under { $least } points in tricks.
    }
sheepshead-term-bump =
    {""}**Double on the bump:** a picker who loses pays double.{ $bump ->
        [yes] {""}
       *[no] {" "}This table plays without it.
    }
sheepshead-term-leaster =
    {""}**Leaster:** when all pass, everyone plays alone. The fewest points win { $leaster } from each player, { $tricks ->
        [0] even with no trick
        [1] but only with at least one trick
       *[other] but only with at least { $tricks } tricks
    }. The last trick gets the blind.
sheepshead-term-moster = **Moster:** played like a leaster, but the most points pay { $moster } to everyone.
sheepshead-term-doubler = **Doubler:** when all pass, the cards are dealt again and a hand is played for double.
sheepshead-term-crack = **Crack, re-crack:** a defender who had no chance to pick doubles the stake. The picker may double again, or the partner, around the corner.
sheepshead-term-blitz =
    {""}**Blitz:** showing { $blitzes ->
        [0] both black queens
       *[other] { $pairs }
    } before the first lead, which doubles the stake.
sheepshead-term-mauer =
    {""}**Mauer:** { $mauer ->
        [0] passing with a hand that is strong enough to pick. A rule set can put a penalty on it.
       *[other] whoever passes with { $strong } pays { $mauer } to every other player when the hand is over.
    }
sheepshead-term-misdeal = **Misdeal:** a hand with no trump, no ace and no face card may be thrown in.
sheepshead-term-spitz = **Spitz:** a house rule by which the 7♦ is the second-highest trump.
sheepshead-term-stake = **Stake:** what each defender pays or gets. The picker's side shares the rest, about two to one.

## The lesson

sheepshead-lesson-start = In Sheepshead two play against three for the points in the tricks. All queens, jacks and diamonds are trump; they stand first in your hand.
sheepshead-lesson-pick = You hold four trump, with the best of all, Q♣. Whoever picks gets two more cards, but their side then needs 61 points. **Pick or pass?**
sheepshead-lesson-pick-right = Four trump with two queens is a sound pick. The blind brings J♦ and A♥.
sheepshead-lesson-pick-again = This hand is too good to pass.
sheepshead-lesson-call = You call an ace that you lack, in a fail suit of which you hold a card. Whoever has it is your secret partner. **Call your partner.**
sheepshead-lesson-call-right = Whoever holds the A♠ will be your partner. You keep the 9♠ until spades are led.
sheepshead-lesson-call-again = Alone it is you against four, and that takes more queens.
sheepshead-lesson-bury = Now you lay two cards away, and their points count for your side: an ace is 11, a ten 10, a king 4, a queen 3, a jack 2. **Bury the most points, but no trump.**
sheepshead-lesson-bury-right = 21 points are safe, and with no hearts left you can trump hearts.
sheepshead-lesson-bury-again = Keep your trump. The two hearts are worth 21.
sheepshead-lesson-lead = The picker's side leads trump, so that the defenders run out of it. **Lead the card that nobody can beat.**
sheepshead-lesson-lead-right = Everyone has to give a trump, and your partner can safely add points. Now a new hand, in which you defend.
sheepshead-lesson-lead-again = The queen of clubs is the highest trump.
sheepshead-lesson-schmear = The called A♠ has fallen, and a fellow defender has trumped it with K♦. You play last and have no spade, so any card is allowed. **Make the trick worth more.**
sheepshead-lesson-schmear-right = That is a schmear: points for your own side's sure trick.
sheepshead-lesson-schmear-again = Your side has this trick already. Give it an ace or a ten.
sheepshead-lesson-follow = Hearts are led, and you must follow. Your Q♥ is trump and no heart. The picker plays after you and may well trump. **Follow without risking points.**
sheepshead-lesson-follow-right = The 9 costs nothing if the trick is lost.
sheepshead-lesson-follow-again = If the picker trumps, that gives them 11 points.
sheepshead-lesson-end = That is the heart of it. With 61 points the picker's side is paid by each defender; with fewer it pays double. If all pass it is a leaster, where the fewest points win. Against computers, `{ $cmd }hint` tells you what to do and why.
