format: 1
kind: rules
title: Read the summary
task: |
  Write the rules for reports such as `12 passed, 0 failed`. The numbers can be of any size, and have no leading zeros.

  - `fail`: the report says anywhere that one test or more `failed`.
  - `pass`: the whole report is `N passed, 0 failed`, and N is not 0. A line end may follow it.
  - `unsure`: anything else, such as a run in which nothing was tested.
starter: |
  rules:
    - {route: pass, contains: 0 failed}
    - {route: fail, contains: failed}
  otherwise: unsure
hints:
  - The starter finds `0 failed` inside `10 failed`. Both rules need `regex` in place of `contains`.
  - "A number that is not 0 is `[1-9]\\d*`: one digit from 1 to 9, then any digits or none."
  - "The `fail` rule is `{route: fail, regex: '[1-9]\\d* failed'}`. The `pass` pattern begins with `\\A` and ends with `\\s*\\Z`."
solution: |
  rules:
    - {route: fail, regex: '[1-9]\d* failed'}
    - {route: pass, regex: '\A[1-9]\d* passed, 0 failed\s*\Z'}
  otherwise: unsure
explanation: |
  `0 passed, 0 failed` is what a test tool prints when it cannot find the tests. No sign of failure is not a sign of
  success, so a rule that approves should ask for the good news itself.
checks:
  - {text: "12 passed, 0 failed", route: pass}
  - {text: "12 passed, 10 failed", route: fail}
  - {text: "3 passed, 2 failed", route: fail}
  - {text: "0 passed, 0 failed", route: unsure}
hidden:
  - {text: "100 passed, 0 failed", route: pass}
  - {text: "1 passed, 0 failed\n", route: pass}
  - {text: "0 passed, 1 failed", route: fail}
  - {text: "7 passed, 200 failed", route: fail}
  - {text: "Second try: 4 failed, sorry", route: fail}
  - {text: "12 passed, 0 failed, 3 crashed", route: unsure}
  - {text: "Yesterday it was 12 passed, 0 failed", route: unsure}
  - {text: "12 passed, 0 failed\nthen the server crashed", route: unsure}
  - {text: "9 passed, 0 failed\n2 passed, 5 failed", route: fail}
  - {text: "3 crashed, 12 passed, 0 failed", route: unsure}
  - {text: not ok, route: unsure}
right:
  - |
    rules:
      - {route: fail, regex: '[1-9][0-9]* failed'}
      - {route: unsure, regex: '\A0 passed'}
      - {route: pass, regex: '\A\d+ passed, 0 failed\s*\Z'}
wrong:
  - |
    rules:
      - {route: fail, regex: '[1-9] failed'}
      - {route: pass, regex: '\A[1-9]\d* passed, 0 failed\s*\Z'}
  - |
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '^[1-9]\d* passed, 0 failed$'}
  - |
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A\d+ passed, 0 failed\s*\Z'}
  - | # .* lets more than digits in
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A[1-9].* passed, 0 failed\s*\Z'}
