### Slow play: clocks, quiet hours, days away and pings.

## Commands

command-notify = Get a ping when someone in this server opens a table or seeks
command-timezone = Set your time zone, for your quiet hours
command-quiet = Set the hours in which nothing pings you and slow clocks stand still
command-away = Stop your slow clocks and pings for some days
argument-zone = For example: Berlin, New York, UTC+2
argument-hours = For example: 22-7, 10pm-7am, off
argument-days = For example: 3, 1 week, off

## Clocks

clock-range = a time from 30 s to 7 days, such as `90s`, `5m`, `2h` or `3 days`
clock-is =
    { $clock } a move{ $slow ->
        [yes] , slow play
       *[no] {""}
    }
reminder-bare = { $name }, it is your turn.
reminder-window = { $name }, the table asks you something. Your silence declines { $when }.
reminder-in = in { $length }
absent-quiet = 🌙 The clock stands still for { $names }: quiet hours.
absent-away = 🧳 The clock stands still for { $names }: away, and back { $when } at the latest.
absent-on = on { $date }
pause-ends = The pause ends by itself { $when }.
pause-ends-soon = within an hour

## News of a slow table

slow-full = The table has enough players, and begins when all are ready.
slow-begun = {""}**Play has begun.** I tell you when it is your turn.
slow-moved =
    Someone needed the channel for a new table, so yours goes on here.{ $open ->
        [yes] {" "}Others can still join with its code, and its host can `{ $cmd }start`.
       *[no] {""}
    }
slow-expired = Nothing has happened in the lobby for a week, so it has closed.
slow-missed = There was news at your table while I kept quiet.

## Time zones, quiet hours and days away

zone-is = Your time zone is **{ $name }**, where it is { $time }.
zone-unset = You have no time zone yet, so I go by UTC. Set yours like this: `{ $match }timezone Berlin`.
quiet-is = Your quiet hours are **{ $hours }**. In them nothing but a fast table pings you, and your slow clocks stand still. `{ $match }quiet off` ends that.
quiet-unset = You have no quiet hours. For up to { $most } hours a day, such as `{ $match }quiet 22-7`, pings can wait and your slow clocks stand still.
quiet-pending =
    Pings follow your change at once, and **clocks only from { $date }, { $time }**.{ $quiet ->
        [yes] {" "}Until then a slow turn can run out while I keep quiet; `{ $match }turns` shows what waits.
       *[no] {""}
    }
button-quiet-off = No quiet hours
away-until = You are **away** until { $date }, { $time } ({ $zone }). Your slow clocks stand still and pings wait. You can still move. `{ $match }away off` brings you back sooner.
away-unset = You are not away. `{ $match }away 3` stops your slow clocks and pings for three days.
away-left = Days left: { $count } of { $most }. One comes back every { $every } days.
button-away =
    { $count ->
        [one] 1 day
       *[other] { $count } days
    }
button-away-off = End it now
refused-no-pings = That is for playing in a chat. Nothing pings you here.
refused-zone = I know no time zone “{ $typed }”. Try its largest city, such as `Berlin` or `New York`, or an offset such as `UTC+2`.
refused-hours = Give the beginning and the end, such as `{ $match }quiet 22-7` or `{ $match }quiet 10:30pm-7am`, or `off`.
refused-hours-too-long = That would be { $length }, and quiet hours last at most { $most } h. Ten in the evening is `22` or `10pm`.
refused-days = Give 1 to { $most } days, such as `{ $match }away 3`, or `off`.
refused-too-few-days =
    { $count ->
        [0] You have no days away left.
        [one] You can be away for only one day.
       *[other] You can be away for only { $count } days.
    } One comes back every { $every } days.

## Pings for new games

notify-on = I will ping you by DM when someone in the server opens a table or seeks: at most { $most } times a day, and never in your quiet hours. `{ $match }notify off` ends that.
notify-off =
    { $everywhere ->
        [yes] I no longer ping you about new games in any server.
       *[no] I no longer ping you about new games in this server.
    }
notify-table =
    { $name } has opened a **{ $game }** table in { $place }{ $slow ->
        [yes] , with { $clock } for each move.
       *[no] .
    }
notify-seek =
    { $name } seeks a { $slow ->
        [yes] slow
       *[no] fast
    } game of **{ $game }** in { $place }.
notify-how =
    { $buttons ->
        [yes] {""}
       *[no] Type `{ $cmd }{ $join }` to play, or `{ $match }notify off` to end these pings.
    }
button-notify-off = No more pings
refused-notify-needs-server = Use `{ $match }notify` in the server that you want to hear from.
players-available = {""}**available**
players-seeking = seeks { $games }
