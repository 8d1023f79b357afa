### Words for pictures and animations.

button-animate = Animieren
button-post-animation = Im Kanal teilen
animation = **{ $game }** vom { $date }, nachgespielt
animation-posted = { $name } teilt eine Partie **{ $game }** vom { $date }.
animation-alt = Eine Partie { $game } als Animation, die mit dem Ergebnis endet. { $result }
animation-shortened = Die Partie ist lang, darum ist von früheren Verteilungen nur das Ende zu sehen.
animation-how = `{ $room }replay { $number } animate` schickt die Partie als Animation.
animation-needs-pictures = Eine Animation braucht Bilder, und die bekommst du hier nicht. Das ist die Partie in Worten.
done-animation-posted = Die Animation ist auf dem Weg in den Kanal.
refused-animation-here = Hier kann ich für dich nichts teilen. Du kannst die Animation speichern und selbst senden.
refused-too-many-animations = Du hattest in kurzer Zeit mehrere Animationen. Versuch es in { $seconds } s noch einmal.
