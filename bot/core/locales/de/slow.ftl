### Slow play: clocks, quiet hours, days away and pings.
