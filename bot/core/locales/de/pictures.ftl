### Words for pictures and animations.

button-animate = Animieren
animation = **{ $game }** vom { $date }, nachgespielt
animation-posted = { $name } teilt eine Partie **{ $game }** vom { $date }.
animation-alt = Eine Partie { $game } als Animation, die mit dem Ergebnis endet. { $result }
animation-shortened = Die Partie ist lang, darum ist von früheren Verteilungen nur das Ende zu sehen.
animation-how = `{ $room }replay { $number } animate` schickt die Partie als Animation.
animation-needs-pictures = Eine Animation braucht Bilder, und die bekommst du hier nicht. Das ist die Partie in Worten.
refused-too-many-animations = Du hattest in kurzer Zeit mehrere Animationen. Versuch es in { $seconds } s noch einmal.
