### Playing at several tables.

command-turns = Your tables, the most urgent first
