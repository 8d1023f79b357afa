## Glossary

president-term-president = **Präsident:** Wer in einer Runde zuerst fertig ist. Bekommt vor der nächsten die zwei besten Karten des Bettlers, zu dritt eine.
president-term-vice = **Vize:** Ab vier Spielern ist der Zweite Vizepräsident und der Vorletzte Vizebettler. Sie tauschen eine Karte.
president-term-citizen = **Bürger:** Wer keine andere Rolle hat und deshalb nicht tauscht.
president-term-beggar = **Bettler:** Wer mit Karten übrig bleibt. Bekommt 0 Punkte, gibt in der nächsten Runde die besten Karten ab und spielt aus.
president-term-set = { bettler-term-set }
president-term-skip = { bettler-term-skip }
president-term-trade = **Tausch:** Vor späteren Runden geben Bettler und Vizebettler ihre besten Karten ab und bekommen ebenso viele zurück. Am besten sind Joker, dann Zweien.
president-term-joker = **Joker:** Mit der Option `jokers` eine Karte, die allein auf beliebig viele gespielt wird und sofort den Stich holt. Sie ersetzt keine andere.
president-term-equal = **Gleichziehen:** Mit `equal=yes` darfst du denselben Wert legen, der oben liegt. Mit `equal=skips` setzt dann der Nächste aus.
president-term-revolution = **Revolution:** Mit dieser Option kehrt ein Vierling sofort die Rangfolge um: Die 3 ist am besten, die 2 am schlechtesten, bis zum nächsten Vierling oder zum Ende der Runde. Joker bleiben am besten.

## The lesson

president-lesson-start = Bei Präsident willst du deine Karten früh loswerden. Sie reichen von der 3 bis zum Ass, und darüber steht die 2. Die Farben sind egal.
president-lesson-lead = Du hast 3♣ und spielst deshalb aus: eine bis vier beliebige Karten eines Werts. Niedrige Karten wirst du später schwer los. **Spiel deine beiden niedrigsten.**
president-lesson-lead-right = { bettler-lesson-lead-right }
president-lesson-lead-again = Das ist erlaubt, aber die 3en sind deine schlechtesten Karten, und jetzt wirst du beide los.
president-lesson-beat = Oben liegen zwei 7en. Du brauchst ebenso viele Karten eines höheren Werts. **Schlag sie so billig wie möglich.**
president-lesson-beat-right = Die 9en reichen, und du behältst deine besseren Paare.
president-lesson-beat-again = Deine 9en schlagen die 7en und kosten weniger als deine anderen Paare.
president-lesson-skip = Nur deine 2en schlagen die Könige, und jede kann allein einen Stich holen. Spielen musst du nie. **Heb sie auf.**
president-lesson-skip-right = { bettler-lesson-skip-right }
president-lesson-skip-again = { bettler-lesson-skip-again }
president-lesson-two = Oben liegt ein Ass. Du darfst einen Satz teilen, und der höchste Wert beendet den Stich sofort. **Hol dir den Stich.**
president-lesson-two-right = Der Stich gehört dir. Angenommen, du wirst zuerst fertig: Dann bist du Präsident.
president-lesson-two-again = Hier ist das Ausspiel eine 2 wert: Du musst noch niedrige Karten loswerden.
president-lesson-give = Eine neue Runde. Die zwei besten Karten des Bettlers gehören jetzt dir, und du gibst zwei beliebige zurück. Eine einzelne Karte kostet einen ganzen Zug. **Gib deine zwei niedrigsten Einzelkarten.**
president-lesson-give-right = Deine 3en wirst du in einem Zug los; diese beiden hätten zwei gekostet.
president-lesson-give-again = Halte deine Paare zusammen. Die 4 und die 6 stehen allein.
president-lesson-revolution = Manche spielen mit Revolution: Ein Vierling wie diese 9en kehrt sofort die Rangfolge um. **Schlag ihn mit einem eigenen Vierling.**
president-lesson-revolution-right = Die 5en waren niedriger und damit besser. Jeder Vierling kehrt die Rangfolge erneut um.
president-lesson-revolution-again = Solange die Rangfolge umgekehrt ist, schlagen deine 5en die 9en.
president-lesson-joker = Manche spielen mit zwei Jokern. Einer allein schlägt alles, in jeder Rangfolge. **Nimm diesen Damen den Stich ab.**
president-lesson-joker-right = Ein Joker holt den Stich sofort, und du spielst aus.
president-lesson-joker-again = Spiel deinen Joker, ganz allein.
president-lesson-end = Das ist schon alles. Du bekommst 1 Punkt für jeden, der nach dir fertig wird, und die beste Summe nach drei Runden gewinnt. Joker und Revolution gelten nur, wenn der Tisch sie einschaltet.
