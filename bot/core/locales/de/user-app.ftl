### Tables in places that the bot is no member of.

person-menu-challenge = Herausfordern
lobby-how-guest = Drück **Mitspielen**, dann **Bereit**; unter **Meine Karten** siehst dann nur du deine Karten.
status-resting = {""}**Der Tisch ruht:** Die Uhr steht. Drück irgendeinen Knopf, um weiterzuspielen.
permission-use-external-apps = „Externe Apps verwenden“

## Refusals

refused-guest-clock = Ich bin hier nur zu Gast, deshalb dauert ein Zug höchstens { $minutes } Minuten. Langsam spielen könnt ihr auf einem Server, auf dem ich Mitglied bin.
refused-guest-command = Das geht hier nicht, denn ich bin nur zu Gast. Es geht auf einem Server, auf dem ich Mitglied bin.
refused-guest-public = Ich bin hier nur zu Gast, deshalb ist ein Tisch nur für diesen Chat und kann nicht öffentlich sein.
refused-guest-other-table = Dieser Tisch steht woanders, und ich bin hier nur zu Gast. Nimm einen Server, auf dem ich Mitglied bin, oder deine DM mit mir.
refused-guest-outsider = An diesen Tisch kommst du nur in seinem eigenen Chat, mit **Mitspielen**.
refused-guest-permissions =
    Ich bin hier nur zu Gast und kann nur dann allen etwas zeigen, wenn du { $count ->
        [one] die Berechtigung
       *[other] die Berechtigungen
    } { $names } hast. Frag einen Moderator, oder spiel in einer DM.
button-privacy = Datenschutz
button-erase = Meine Daten löschen…
