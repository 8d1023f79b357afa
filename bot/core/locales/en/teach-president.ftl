## Glossary

president-term-president = **President:** the first to be out in a round. Before the next, gets the Beggar's two best cards, or one among three players.
president-term-vice = **Vice:** with four or more players, the second out is Vice-President and the second last Vice-Beggar. They trade one card.
president-term-citizen = **Citizen:** anyone who has no other role, and so no trade.
president-term-beggar = **Beggar:** the one left with cards. Scores 0, gives up their best cards in the next round, and leads it.
president-term-set = { bettler-term-set }
president-term-skip = { bettler-term-skip }
president-term-trade = **Trade:** before a later round the Beggar and the Vice-Beggar hand over their best cards, and get as many back. Jokers are best, then 2s.
president-term-joker = **Joker:** with the option `jokers`, a card that is played alone on any number of cards and takes the trick at once. It is not wild.
president-term-equal = **Equal:** with `equal=yes` you may play the same rank as lies on top. With `equal=skips` that also costs the next player their turn.
president-term-revolution = **Revolution:** with that option, four of a kind reverses the ranks at once: the 3 is best and the 2 worst, until the next four or the end of the round. Jokers stay best.

## The lesson

president-lesson-start = In President you want to get rid of your cards early. They run from 3 up to the ace, and the 2 is the highest of all. Suits do not matter.
president-lesson-lead = You have 3♣, so you lead, with any one to four cards of one rank. Low cards are hard to get rid of later. **Play both of your lowest.**
president-lesson-lead-right = { bettler-lesson-lead-right }
president-lesson-lead-again = That is allowed, but the 3s are your worst cards, and now is your chance to lose both.
president-lesson-beat = Two 7s lie on top. It takes the same number of cards, of a higher rank. **Beat them as cheaply as you can.**
president-lesson-beat-right = The 9s do it, and you keep your better pairs.
president-lesson-beat-again = Your 9s beat the 7s, and cost less than your other pairs.
president-lesson-skip = Only your 2s would beat the kings, and each of them can win a trick alone. You never have to play. **Save them.**
president-lesson-skip-right = { bettler-lesson-skip-right }
president-lesson-skip-again = { bettler-lesson-skip-again }
president-lesson-two = An ace lies on top. You may split a set, and the highest rank ends the trick at once. **Take the trick.**
president-lesson-two-right = The trick is yours. Say that you go on to be out first: then you are President.
president-lesson-two-again = Here the lead is worth a 2: you still have low cards to get rid of.
president-lesson-give = A new round. The Beggar's two best cards are now yours, and you give any two back. A lone card takes a whole turn to get rid of. **Give your two lowest lone cards.**
president-lesson-give-right = Your 3s leave in one play, where those two would have taken two.
president-lesson-give-again = Keep your pairs together. The 4 and the 6 stand alone.
president-lesson-revolution = Some tables play with revolution: four of a kind, like these 9s, reverses the ranks at once. **Beat them with a four of your own.**
president-lesson-revolution-right = The 5s were lower, and so better. Every four reverses the ranks again.
president-lesson-revolution-again = While the ranks are reversed, your 5s beat the 9s.
president-lesson-joker = Some tables add two jokers. One alone beats any play, however the ranks run. **Take the trick from these queens.**
president-lesson-joker-right = A joker takes the trick at once, and you lead.
president-lesson-joker-again = Play your joker, all by itself.
president-lesson-end = That is all of it. You score 1 for each player who is out after you, and the best total after three rounds wins. Jokers and revolution are off unless the table turns them on.
