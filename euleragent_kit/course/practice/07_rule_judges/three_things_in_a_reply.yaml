format: 2
kind: rules
title: Three things at once
task: |
  Write the rules of a judge that reads a reply to a customer. A reply is one line.

  - A reply that mentions a `password` goes to `escalate`, whatever else it says.
  - A reply goes to `send` if it has all three of these, **in this order**: the word `sorry`, an order such as `A-1042`
    (`A-` and four digits, no fewer), and a date such as `14 January` or `3 January` (any day, then January).
  - Any other reply goes to `revise`.
starter: |
  rules:
    - {route: send, contains: sorry}
  otherwise: revise
hints:
  - The first rule that hits wins. Which rule must win when a polite reply asks for a password?
  - Three `send` rules would send a reply that has any one of the three things. One `regex` can ask for them all.
  - "`.*` skips whatever lies between two parts. Begin with `regex: 'sorry.*A-\\d\\d\\d\\d'`, and add the date."
solution: |
  rules:
    - {route: escalate, contains: password}
    - {route: send, regex: 'sorry.*A-\d\d\d\d.*\d January'}
  otherwise: revise
explanation: |
  Several rules say "or", and one pattern says "and". This judge would also send "Not sorry. A-1042 was lost on
  2 January." A reply is free text, so no pattern can match the whole of it. Rules are good at catching what is missing,
  and poor at vouching for what is there.
forbids: [words]
checks:
  - {text: "We are sorry. Order A-1042 will arrive on 14 January.", route: send}
  - {text: Sorry about that., route: revise}
  - {text: Please send us your password., route: escalate}
hidden:
  - {text: "Sorry, order A-104 will arrive on 14 January.", route: revise}
  - {text: "Sorry, order A-1042 will arrive in January.", route: revise}
  - {text: "Order A-1042 will arrive on 14 January.", route: revise, says: A reply without `sorry` is not sent.}
  - {text: "Order A-1042 will arrive on 14 January. Sorry.", route: revise, says: The order of the three matters.}
  - {text: "Sorry for the 9 days. Order A-1042 will arrive on 14 January.", route: send}
  - {text: "Sorry, order A-1042 will pass customs on 14 January.", route: send}
  - {text: "Password, please.", route: escalate}
  - text: "We apologise, and regret the delay. Order A-1042 will arrive on 14 January."
    route: revise
    says: The task asks for the word `sorry`, and no other apology counts.
  - like: solution # all three, in order
    tries: 70
    inputs:
      text:
        any_text: '(Sorry|We are sorry|SORRY|On 2 January we said sorry)(, |! Order |\. We looked, and )A-[0-90]{4}( comes | is 2 days late, due on |, )([1-9]|[12]\d|10|20|3[01]) January(\.|, we hope\.|\. Sorry!)?'
  - like: solution # a part is missing, faulty or out of place, or a password is mentioned
    tries: 130
    inputs:
      text:
        any_of:
          - any_text: '(Hello|Sorrel soup), A-\d{4} comes [1-9] January'
          - any_text: 'Sorry, (it|A-frame|A-\d{1,3}|A-\d{3}|B-\d{4}|\d{4}|A-x123|A-1x23|A-12x3) comes 14 January'
          - any_text: 'Sorry, (A 1042 comes 14 January|A1042 comes 14 January|A-1042 comes 14 Jan)'
          - any_text: 'Sorry, A-1042 (is late|comes in January|comes 14 February|comes on the 14th|left 2 depots in January|January)'
          - any_text: '(A-\d{4}, sorry, 3 January|3 January, sorry, A-\d{4}|Sorry, 3 January, A-\d{4}|A-\d{4}, 3 January, sorry|3 January, A-\d{4}, sorry)'
          - any_text: '(Your password\? )?(Sorry, )?(A-1042, )?(14 January\. )?(Your Password\?)?'
equivalent:
  'sorry.+A': In a reply, something always stands between two of the parts.
  '.+\d January': In a reply, something always stands between two of the parts.
right:
  - |
    otherwise: revise
    rules:
      - {route: escalate, regex: password}
      - {route: send, regex: '\bsorry\b.+\bA-[0-9]{4}\b.+\b[0-9]{1,2} january'}
wrong:
  - | # escalates more than passwords
    rules:
      - {route: escalate, contains: password}
      - {route: escalate, contains: pin}
      - {route: send, regex: 'sorry.*A-\d\d\d\d.*\d+ January'}
    otherwise: revise
  - | # forgets `sorry`
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: 'A-\d\d\d\d.*\d January'}
    otherwise: revise
  - | # any apology in place of the word
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: '(sorry|apolog).*A-\d\d\d\d.*\d January'}
    otherwise: revise
  - | # misses a password at the very start
    rules:
      - {route: escalate, regex: '\spassword'}
      - {route: send, regex: 'sorry.*A-\d\d\d\d.*\d January'}
    otherwise: revise
  - | # only the start of `password`
    rules:
      - {route: escalate, contains: pass}
      - {route: send, regex: 'sorry.*A-\d\d\d\d.*\d January'}
    otherwise: revise
  - | # no number may come before the order
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: 'sorry\D*A-\d\d\d\d.*\d January'}
    otherwise: revise
  - | # only the start of the month's name
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: 'sorry.*A-\d\d\d\d.*\d+ Jan'}
    otherwise: revise
  - | # any sign in place of the hyphen
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: 'sorry.*A.\d\d\d\d.*\d+ January'}
    otherwise: revise
  - |
    rules:
      - {route: send, regex: 'sorry.*A-\d+.*\d+ January'}
      - {route: escalate, contains: password}
    otherwise: revise
  - |
    rules:
      - {route: escalate, contains: password}
      - {route: send, contains: sorry}
      - {route: send, regex: 'A-\d+'}
      - {route: send, regex: '\d+ January'}
    otherwise: revise
  - | # refuses the 20th
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: 'sorry.*A-\d\d\d\d.*[1-9] January'}
    otherwise: revise
  - | # one digit is no order
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: 'sorry.*A-\d.*\d January'}
    otherwise: revise
  - | # any order of the three
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: '(?=.*sorry)(?=.*A-\d{4})(?=.*\d January)'}
    otherwise: revise
  - | # no other number may come before the date
    rules:
      - {route: escalate, contains: password}
      - {route: send, regex: 'sorry.*A-\d\d\d\d\D*\d+ January'}
    otherwise: revise
