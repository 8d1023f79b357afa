## Glossary

karuta-term-narrator = **Vorleser:** Liest eine Karte nach der anderen aus einem zweiten, ganzen Spiel.
karuta-term-reading = **Lesung:** Eine Karte des Vorlesers und der Wettlauf um sie.
karuta-term-dead = **Niete:** Eine gelesene Karte, die nicht auf dem Feld liegt. Jeder Griff ist dann ein Fehlgriff.
karuta-term-fault = **Fehlgriff:** Ein Griff nach einer anderen als der gelesenen Karte. Der Gegner schickt dir eine von seinen.
karuta-term-steal = **Klauen:** Eine Karte von der anderen Seite holen. Dafür schickst du eine von deinen hinüber.
karuta-term-void = **Ungültig:** Eine Lesung, die nicht zählt, weil sie unterbrochen wurde oder niemand die Karte in 60 s fand. Die Karte kommt zurück in den Stapel.

## The lesson

karuta-lesson-start = Bei Karuta suchst du um die Wette jede Karte, die der Vorleser liest. Wer die eigene Seite leert, gewinnt. Hier läuft keine Uhr.
karuta-lesson-typing = Schreib einen Platz wie `c2`, `send` und einen Platz, oder `wait`.
karuta-lesson-own = Der Vorleser liest **Q♥**. Sie liegt auf deiner eigenen Seite, der ersten. **Greif sie dir.**
karuta-lesson-own-right = Sie verlässt das Feld, und du hast eine Karte weniger.
karuta-lesson-own-again = Jede andere Karte ist ein Fehlgriff, für den dir der Gegner eine von seinen schickt. Such die Herz-Dame.
karuta-lesson-dead = Der Vorleser liest **8♠**. Sieh dir beide Seiten an. **Was tust du?**
karuta-lesson-dead-right = Das war eine Niete. Nach fünf Sekunden geht es weiter.
karuta-lesson-dead-again = Das wäre ein Fehlgriff: Die 8♠ liegt gar nicht auf dem Feld.
karuta-lesson-steal = Der Vorleser liest **K♦**. Du darfst auf beiden Seiten zugreifen. **Greif sie dir.**
karuta-lesson-steal-right = Geklaut!
karuta-lesson-steal-again = Der Karo-König liegt auf der anderen Seite, in der ersten Reihe.
karuta-lesson-send = Fürs Klauen schickst du eine eigene Karte hinüber, damit deine Seite kleiner wird. **Schick eine beliebige.**
karuta-lesson-send-right = Jetzt muss dein Gegner sie loswerden.
karuta-lesson-send-again = Schick eine deiner eigenen Karten.
karuta-lesson-end = Das ist schon alles. Im echten Spiel kommt vor jeder Karte ein Countdown, und wer schneller ist, bekommt sie; bei Gleichstand ihr Besitzer. Nutz die zehn Sekunden am Anfang, um dir die Plätze zu merken.
