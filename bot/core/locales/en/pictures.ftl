### Words for pictures and animations.
