format: 2
kind: choice
title: What do the merges leave?
task: |
  A graph declares three fields.

  ```yaml
  state_schema:
    query: {type: string, merge: first_write}
    pages: {type: list}
    searches: {type: integer, merge: sum_int}
  ```

  Its `retrieve` runs twice, and returns these updates. The author has counted the searches, 1 and then 2.

  ```python
  {"query": "broken lamp", "pages": ["Delivery"], "searches": 1}
  {"query": "guarantee", "pages": ["Guarantee"], "searches": 2}
  ```

  What do `query`, `pages` and `searches` hold afterwards?
starter: |
  # Type one letter on a new line below this one.
options:
  - text: '`"guarantee"`, `["Guarantee"]` and `2`'
    why: That is the second update as it stands. It would be the state only if every field were `last_write`.
  - text: '`"broken lamp"`, `["Guarantee"]` and `2`'
    why: '`sum_int` cannot know that the 2 is meant as a total. What does it do with each number that it is given?'
  - text: '`"broken lamp"`, `["Delivery", "Guarantee"]` and `3`'
    why: A list does not grow just because it is a list. Which merge does a field have if it names none?
  - text: '`"broken lamp"`, `["Guarantee"]` and `3`'
    why: The first query stays, the last list replaces the one before, and 1 + 2 is 3.
  - text: '`"guarantee"`, `["Guarantee"]` and `3`'
    why: '`query` already has a value when the second update arrives, and its merge is `first_write`.'
hints:
  - Take one field at a time. Apply the first update, and then the second.
  - A field that names no `merge` is `last_write`, whatever its type.
  - '`sum_int` adds each number that a node returns to the total so far.'
solution: d
explanation: Two searches were counted as three. To a field that adds or appends, a node returns only what is new, here `1` each time.
hidden:
  - picks: d
right: [D]
wrong: [a, b, c, e, 'b, d']
