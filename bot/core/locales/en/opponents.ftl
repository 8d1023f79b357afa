### Challenges and seeks.
