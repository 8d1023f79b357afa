## Tables that the daily deal or a club night has opened

concealed-standing = Spiel { $number } von { $of }
concealed = Andere bekommen dieselben Karten, darum sehen das Spiel nur die, die mitspielen.
concealed-over = Das Ergebnis bleibt verdeckt, bis alle diese Karten gespielt haben.
refused-arranged-table = Das geht nicht an einem Tisch eines Spielabends oder beim Blatt des Tages.
refused-withheld = Andere spielen diese Karten noch. Bis dahin siehst du nur deine eigene Wiederholung und Analyse, und nur privat.
