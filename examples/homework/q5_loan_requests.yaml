format: 2
kind: rules
title: Loan requests
points: 2
task: |
  Other museums ask to borrow objects. Write the rules that route a request. Its state always has `fragile` (true or
  false) and `value` (a number).

  1. A fragile object is never lent: `refuse`.
  2. Otherwise a value of 50000 or more needs the `director`.
  3. Otherwise a request whose text contains `overseas` goes to `customs`.
  4. Any other request gets `lend`.
starter: |
  rules:
    - {route: customs, contains: overseas}
  otherwise: lend
hints:
  - The first rule that hits wins. What should happen to a request that fits two of them?
solution: |
  rules:
    - {route: refuse, field: fragile, equals: true}
    - {route: director, field: value, at_least: 50000}
    - {route: customs, contains: overseas}
  otherwise: lend
forbids: [words]
checks:
  - {text: For a local school., state: {fragile: true, value: 200}, route: refuse}
  - {text: For a local school., state: {fragile: false, value: 200}, route: lend}
  - {text: For a summer show., state: {fragile: false, value: 90000}, route: director}
hidden:
  - {text: For a summer show., state: {fragile: false, value: 50000}, route: director, says: The threshold itself.}
  - {text: For a summer show., state: {fragile: false, value: 49999.5}, route: lend, says: Just below the threshold.}
  - {text: An overseas tour., state: {fragile: false, value: 300}, route: customs}
  - {text: An overseas tour., state: {fragile: false, value: 70000}, route: director, says: The order of the rules.}
  - {text: An overseas tour., state: {fragile: true, value: 70000}, route: refuse, says: The order of the rules.}
  - like: solution
    tries: 100
    inputs:
      text:
        any_of: [A local school., An overseas tour., Overseas for a year., Over the seas., We oversee it., An oversea tour., Ref overseas_2.]
      state:
        fragile: {any_of: [true, false, false]}
        value: {any_number: [0, 1000000], near: [50000]}
right:
  - | # with the judge's `route_values`
    route_values: [refuse, director, customs, lend]
    rules:
      - {route: refuse, field: fragile, equals: true}
      - {route: director, field: value, at_least: 50000}
      - {route: customs, contains: overseas}
    otherwise: lend
wrong:
  - | # one more word, in a pattern
    rules:
      - {route: refuse, field: fragile, equals: true}
      - {route: director, field: value, at_least: 50000}
      - {route: customs, regex: 'overseas|abroad'}
    otherwise: lend
  - | # `yes` is a text
    rules:
      - {route: refuse, field: fragile, equals: yes}
      - {route: director, field: value, at_least: 50000}
      - {route: customs, contains: overseas}
    otherwise: lend
  - | # `contains` needs no edge of a word
    rules:
      - {route: refuse, field: fragile, equals: true}
      - {route: director, field: value, at_least: 50000}
      - {route: customs, regex: '\boverseas\b'}
    otherwise: lend
  - | # the end of the word
    rules:
      - {route: refuse, field: fragile, equals: true}
      - {route: director, field: value, at_least: 50000}
      - {route: customs, contains: seas}
    otherwise: lend
  - | # a part of the word
    rules:
      - {route: refuse, field: fragile, equals: true}
      - {route: director, field: value, at_least: 50000}
      - {route: customs, contains: oversea}
    otherwise: lend
  - |
    rules:
      - {route: customs, contains: overseas}
      - {route: refuse, field: fragile, equals: true}
      - {route: director, field: value, at_least: 50000}
    otherwise: lend
