### Tables in places that the bot is no member of.
