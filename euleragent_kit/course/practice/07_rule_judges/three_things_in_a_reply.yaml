format: 1
kind: rules
title: A judge with no model
task: |
  Write the rules of a judge that reads a reply to a customer.

  - A reply that mentions a `password` goes to `escalate`, whatever else it says.
  - A reply goes to `send` if it has all three of these, in this order: the word `sorry`, an order such as `#4417`,
    and a date such as `12 March`. All deliveries are in March, and a reply is one line.
  - Any other reply goes to `revise`.
starter: |
  rules:
    - {route: send, contains: sorry}
  otherwise: revise
hints:
  - The first rule that hits wins. Which rule must win when a polite reply asks for a password?
  - Three `send` rules would send a reply that has any one of the three things. One `regex` can ask for them all.
  - "In a pattern, `.*` skips any text and `\\d+` is a number. Begin with `regex: 'sorry.*#\\d+'`."
solution: |
  rules:
    - {route: escalate, contains: password}
    - {route: send, regex: 'sorry.*#\d+.*\d+ March'}
  otherwise: revise
checks:
  - {text: "Sorry! Order #4417 will arrive on 12 March.", route: send}
  - {text: Sorry about that., route: revise}
  - {text: Please send us your password., route: escalate}
hidden:
  - {text: "We are sorry that order #902 is late. It ships on 3 March.", route: send}
  - {text: "Order #4417 will arrive on 12 March.", route: revise}
  - {text: "Sorry, it will arrive on 12 March.", route: revise}
  - {text: "Sorry, order #4417 is on its way.", route: revise}
  - {text: "Sorry! Order #4417 will arrive on 12 March. What is your Password?", route: escalate}
right:
  - |
    otherwise: revise
    rules:
      - {route: escalate, regex: password}
      - {route: send, regex: '\bsorry\b.+#[0-9]+.+[0-9]{1,2} march'}
wrong:
  - |
    rules:
      - {route: send, regex: 'sorry.*#\d+.*\d+ March'}
      - {route: escalate, contains: password}
    otherwise: revise
