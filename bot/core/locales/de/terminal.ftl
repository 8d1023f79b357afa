### Words of the full-screen terminal.
