format: 2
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
forbids: [words]
checks:
  - {text: "12 passed, 0 failed", route: pass}
  - {text: "12 passed, 10 failed", route: fail}
  - {text: "3 passed, 2 failed", route: fail}
  - {text: "0 passed, 0 failed", route: unsure}
hidden:
  - {text: "2 failed", route: fail}
  - {text: "3 passed,2 failed", route: fail}
  - {text: " 3 passed, 0 failed", route: unsure, says: Nothing may come before a report that passes.}
  - {text: "3 passed 0 failed", route: unsure}
  - {text: "3 skipped, 0 failed", route: unsure}
  - {text: "3 passed, 0 skipped", route: unsure}
  - {text: "3 passed,  failed", route: unsure}
  - {text: "2 failover tests skipped", route: unsure}
  - like: solution
    tries: 120
    inputs:
      text: {any_text: '(0|[1-9]|[1-9]\d{1,2}|[1-9]0{1,6}) passed, (0|0|0|[1-9]|[1-9]\d{1,2}|[1-9]0{1,6}) failed\n?'}
  - like: solution
    tries: 100
    inputs:
      text:
        any_of:
          - any_text: '(Yesterday it was |3 crashed, |First try:\n|-|no )[1-9]\d? passed, (0|0|[1-9]0?) failed'
          - any_text: '[1-9]\d? passed, (0|0|[1-9]0?) failed(\.|, 3 crashed|\nthen the server crashed|\n2 passed, 5 failed)'
          - any_text: '[1-9](x| skipped, 3) passed, 0 failed'
          - any_text: '[1-9] passed, [1-9] (crashed|skipped), 0 failed'
          - any_text: '(Second try: )?([1-9]0?|0|none|2 runs, none|7x) failed(, sorry)?'
          - any_of: ["", not ok, 12 passed, "All passed, 0 failed", " passed, 0 failed"]
equivalent:
  heeds letter case: The task shows reports in small letters only.
  'failed\s?\Z': The task allows one line end, and says nothing of more.
  are swapped: No report hits both rules.
right:
  - |
    rules:
      - {route: fail, regex: '[1-9][0-9]* failed'}
      - {route: unsure, regex: '\A0 passed'}
      - {route: pass, regex: '\A\d+ passed, 0 failed\s*\Z'}
wrong:
  - | # a word that the task leaves to `unsure`
    rules:
      - {route: fail, contains: error}
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A[1-9]\d* passed, 0 failed\s*\Z'}
    otherwise: unsure
  - | # the 0 may be missing
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A[1-9]\d* passed, 0* failed\s*\Z'}
    otherwise: unsure
  - | # any word will do for `passed`
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A[1-9]\d* \w+, 0 failed\s*\Z'}
    otherwise: unsure
  - | # the right patterns, still under `contains`
    rules:
      - {route: fail, contains: '[1-9]\d* failed'}
      - {route: pass, contains: '\A[1-9]\d* passed, 0 failed\s*\Z'}
  - | # misses a count at the very start
    rules:
      - {route: fail, regex: '\s[1-9]\d* failed'}
      - {route: pass, regex: '\A[1-9]\d* passed, 0 failed\s*\Z'}
    otherwise: unsure
  - | # blank space may come first
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A\s*[1-9]\d* passed, 0 failed\s*\Z'}
    otherwise: unsure
  - | # only the start of the word
    rules:
      - {route: fail, regex: '[1-9]\d* fail'}
      - {route: pass, regex: '\A[1-9]\d* passed, 0 failed\s*\Z'}
    otherwise: unsure
  - | # the comma may be missing
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A[1-9]\d* passed,? 0 failed\s*\Z'}
    otherwise: unsure
  - | # anything may stand between the two counts
    rules:
      - {route: fail, regex: '[1-9]\d* failed'}
      - {route: pass, regex: '\A[1-9]\d* passed.*0 failed\s*\Z'}
    otherwise: unsure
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
