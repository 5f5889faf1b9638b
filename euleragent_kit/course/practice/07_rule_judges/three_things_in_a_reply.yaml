format: 1
kind: rules
title: Three things at once
task: |
  Write the rules of a judge that reads a reply to a customer. A reply is one line.

  - A reply that mentions a `password` goes to `escalate`, whatever else it says.
  - A reply goes to `send` if it has all three of these, **in this order**: the word `sorry`, an order such as `A-1042`
    (always `A-` and four digits), and a date such as `14 January` or `3 January` (always a day, then January).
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
checks:
  - {text: "We are sorry. Order A-1042 will arrive on 14 January.", route: send}
  - {text: Sorry about that., route: revise}
  - {text: Please send us your password., route: escalate}
hidden:
  - {text: "Sorry that A-2077 is late. It ships on 3 January, we hope.", route: send}
  - {text: "Order A-1042 will arrive on 14 January.", route: revise}
  - {text: "Sorry, it will arrive on 14 January.", route: revise}
  - {text: "Sorry, order A-1042 is on its way.", route: revise}
  - {text: "Sorry, order A-1042 will arrive some time in January.", route: revise}
  - {text: "Sorry, your A-frame tent will arrive on 14 January.", route: revise}
  - {text: "Sorry! Order A-1042 will arrive on 14 January. What is your Password?", route: escalate}
right:
  - |
    otherwise: revise
    rules:
      - {route: escalate, regex: password}
      - {route: send, regex: '\bsorry\b.+[A-Z]-[0-9]+.+[0-9]{1,2} january'}
wrong:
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
