### Playing at several tables.

command-turns = Deine Tische, der dringendste zuerst
