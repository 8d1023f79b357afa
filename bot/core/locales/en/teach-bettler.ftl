## Glossary

bettler-term-president = **President:** the first to be out in a round. Scores 2, and gets the Beggar's highest card in the next.
bettler-term-citizen = **Citizen:** anyone who is out neither first nor last. Scores 1.
bettler-term-beggar = **Beggar:** the one left with cards. Scores 0, gives up their highest card in the next round, and leads it.
bettler-term-set = **Set:** one to four cards of one rank. Only as many cards of a higher rank beat it.
bettler-term-skip = **Skip:** to let your turn go by, even if you could play. You may come back in, unless the table plays with skip locks.
bettler-term-trade = **Trade:** before a later round the Beggar gives their highest card to the President, who gives any card back.

## The lesson

bettler-lesson-start = In Bettler you want to be the first to get rid of your cards. They run from 6 up to the ace, and suits do not matter.
bettler-lesson-lead = You lead, with one to four cards of one rank. Low cards are hard to get rid of later. **Play both of your lowest.**
bettler-lesson-lead-right = Two cards gone, and now only a higher pair will do.
bettler-lesson-lead-again = That is allowed, but the 6s are your worst cards, and now is your chance to lose both.
bettler-lesson-beat = Two 10s lie on top. It takes the same number of cards, of a higher rank. **Beat them as cheaply as you can.**
bettler-lesson-beat-right = The queens do it, and you keep your aces.
bettler-lesson-beat-again = Your queens beat the 10s, and cost less than your aces.
bettler-lesson-skip = Only your two aces would beat the kings, and each of them can win a trick alone. You never have to play. **Save them.**
bettler-lesson-skip-right = All have skipped, so the kings take the trick and their player leads.
bettler-lesson-skip-again = That spends two winners on one trick. Skip instead.
bettler-lesson-single = Now it is single cards, and a 7 lies on top. **Play the lowest card that beats it.**
bettler-lesson-single-right = Another poor card gone, and your pair of 9s is whole.
bettler-lesson-single-again = An equal rank does not beat, and there is a lower card that does: the 8.
bettler-lesson-ace = A king lies on top. You may split a set, and an ace ends the trick at once. **Take the trick.**
bettler-lesson-ace-right = The trick is yours, and you may lead your low cards again.
bettler-lesson-ace-again = Here the lead is worth an ace: you still have a 7 to get rid of.
bettler-lesson-end = That is all of it. The first one out is President and scores 2; the last is Beggar and scores 0. In the next round the Beggar hands over their highest card and gets any card back. The best total after three rounds wins.
