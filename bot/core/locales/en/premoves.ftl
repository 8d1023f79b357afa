### Premoves.
