### Tables in places that the bot is no member of.

person-menu-challenge = Challenge
lobby-how-guest = Press **Join**, then **Ready**; **My hand** will show your cards, to you alone.
status-resting = {""}**Resting:** the clock stands still. Press any button to play on.
permission-use-external-apps = { $given }

## Refusals

refused-guest-clock = I am only a guest here, so a turn can last { $minutes } minutes at most. For slow play, use a server that I am in.
refused-guest-command = That does not work here, where I am only a guest. It does in a server that I am in.
refused-guest-public = I am only a guest here, so a table is for this chat alone and cannot be public.
refused-guest-other-table = That table is played elsewhere, and I am only a guest here. Use a server that I am in, or your DM with me.
refused-guest-outsider = That table can be joined only in its own chat, with **Join**.
refused-guest-permissions =
    I am only a guest here, and can show everyone a message only if you have { $count ->
        [one] the permission
       *[other] the permissions
    } { $names }. Ask a moderator, or play in a DM.
button-privacy = Privacy
button-erase = Erase my data…
