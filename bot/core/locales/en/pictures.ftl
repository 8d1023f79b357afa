### Words for pictures and animations.

button-animate = Animate
animation = **{ $game }** of { $date }, replayed
animation-posted = { $name } shares a match of **{ $game }** from { $date }.
animation-alt = An animated replay of { $game } that ends on the result. { $result }
animation-shortened = This match is long, so its earlier deals show only how they ended.
animation-how = `{ $room }replay { $number } animate` sends the match as an animation.
animation-needs-pictures = An animation needs pictures, which you do not get here. This is the match in words.
refused-too-many-animations = You have had several animations in a short time. Try again in { $seconds } s.
