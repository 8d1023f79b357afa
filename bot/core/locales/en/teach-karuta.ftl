## Glossary

karuta-term-narrator = **Narrator:** reads one card at a time from a second, whole deck.
karuta-term-reading = **Reading:** one card from the narrator, and the race for it.
karuta-term-dead = **Dead card:** one that is read but is not on the field. Any claim is then a fault.
karuta-term-fault = **Fault:** a claim of any card but the one that is read. The opponent sends you one of theirs.
karuta-term-steal = **Steal:** taking a card from the other side. You then send one of yours across.
karuta-term-void = **Void:** a reading that does not count, since it was interrupted or nobody found the card in 60 s. The card goes back into the deck.

## The lesson

karuta-lesson-start = In Karuta you race to find each card that the narrator reads. Whoever empties their own side wins. Here there is no clock.
karuta-lesson-typing = Type a position such as `c2`, `send` and a position, or `wait`.
karuta-lesson-own = The narrator reads **Q♥**. It lies on your own side, the first. **Claim it.**
karuta-lesson-own-right = It leaves the field, and you have one card less.
karuta-lesson-own-again = Any other card is a fault, for which your opponent sends you one of theirs. Look for the queen of hearts.
karuta-lesson-dead = The narrator reads **8♠**. Look at both sides. **What do you do?**
karuta-lesson-dead-right = It was a dead card. After five seconds the narrator goes on.
karuta-lesson-dead-again = That would be a fault: the 8♠ is not on the field at all.
karuta-lesson-steal = The narrator reads **K♦**. You may claim on either side. **Claim it.**
karuta-lesson-steal-right = A steal!
karuta-lesson-steal-again = The king of diamonds lies on the other side, in the first row.
karuta-lesson-send = For a steal you send one of your own cards across, so that your side shrinks. **Send any of them.**
karuta-lesson-send-right = Now it is your opponent's to get rid of.
karuta-lesson-send-again = Send one of your own cards.
karuta-lesson-end = That is all of it. In a real game a countdown comes before each card, and the quicker player gets it; a tie goes to its owner. Use the ten seconds at the start to learn where the cards lie.
