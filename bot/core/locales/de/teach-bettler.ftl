## Glossary

bettler-term-president = **Präsident:** Wer in einer Runde zuerst fertig ist. Bekommt 2 Punkte und in der nächsten die höchste Karte des Bettlers.
bettler-term-citizen = **Bürger:** Wer weder zuerst noch zuletzt fertig ist. Bekommt 1 Punkt.
bettler-term-beggar = **Bettler:** Wer mit Karten übrig bleibt. Bekommt 0 Punkte, gibt in der nächsten Runde die höchste Karte ab und spielt aus.
bettler-term-set = **Satz:** Eine bis vier Karten eines Werts. Nur ebenso viele Karten eines höheren Werts schlagen ihn.
bettler-term-skip = **Passen:** Den Zug auslassen, auch wenn du spielen könntest. Du darfst wieder einsteigen, außer der Tisch sperrt nach dem Passen.
bettler-term-trade = **Tausch:** Vor späteren Runden gibt der Bettler dem Präsidenten die höchste Karte und bekommt eine beliebige zurück.

## The lesson

bettler-lesson-start = Bei Bettler willst du deine Karten zuerst loswerden. Sie reichen von der 6 bis zum Ass, die Farben sind egal.
bettler-lesson-lead = Du spielst aus: eine bis vier Karten eines Werts. Niedrige Karten wirst du später schwer los. **Spiel deine beiden niedrigsten.**
bettler-lesson-lead-right = Zwei Karten weniger, und jetzt zählt nur ein höheres Paar.
bettler-lesson-lead-again = Das ist erlaubt, aber die 6en sind deine schlechtesten Karten, und jetzt wirst du beide los.
bettler-lesson-beat = Oben liegen zwei 10en. Du brauchst ebenso viele Karten eines höheren Werts. **Schlag sie so billig wie möglich.**
bettler-lesson-beat-right = Die Damen reichen, und du behältst deine Asse.
bettler-lesson-beat-again = Deine Damen schlagen die 10en und kosten weniger als die Asse.
bettler-lesson-skip = Nur deine beiden Asse schlagen die Könige, und jedes kann allein einen Stich holen. Spielen musst du nie. **Heb sie auf.**
bettler-lesson-skip-right = Alle haben gepasst: Die Könige holen den Stich, und wer sie gespielt hat, spielt aus.
bettler-lesson-skip-again = Das kostet zwei Gewinner für einen Stich. Pass lieber.
bettler-lesson-single = Jetzt geht es um Einzelkarten, oben liegt eine 7. **Spiel die niedrigste Karte, die sie schlägt.**
bettler-lesson-single-right = Wieder eine schwache Karte weg, und dein 9er-Paar bleibt ganz.
bettler-lesson-single-again = Es gibt eine niedrigere Karte, die reicht: die 8.
bettler-lesson-ace = Oben liegt ein König. Du darfst einen Satz teilen, und ein Ass beendet den Stich sofort. **Hol dir den Stich.**
bettler-lesson-ace-right = Der Stich gehört dir, und du darfst wieder niedrige Karten ausspielen.
bettler-lesson-ace-again = Hier ist das Ausspiel ein Ass wert: Du musst noch eine 7 loswerden.
bettler-lesson-end = Das ist schon alles. Wer zuerst fertig ist, wird Präsident und bekommt 2 Punkte; wer übrig bleibt, wird Bettler mit 0. In der nächsten Runde gibt der Bettler die höchste Karte ab und bekommt eine beliebige zurück. Die beste Summe nach drei Runden gewinnt.
