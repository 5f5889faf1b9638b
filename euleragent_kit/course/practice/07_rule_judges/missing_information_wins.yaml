format: 2
kind: rules
title: Clarify, handle or fall back
task: |
  Every request has three fields: `missing_information` (true or false), `intent` (a word for what the customer wants)
  and `confidence` (from 0 to 1, how sure we are of the intent).

  - The desk can `handle` the intents `track`, `refund` and `cancel`.
  - Any other intent goes to `fallback`.
  - But whatever the intent, go to `clarify` if information is missing, or if the confidence is less than 0.6.

  No field is optional. Should one get lost, the judge may fail, but it must not pick `handle`.
starter: |
  rules:
    - {route: handle, field: intent, equals: track}
  otherwise: fallback
hints:
  - The task lists the cases in the order in which people think of them. In which order must they be tried?
  - Two rules may name the same route. That is how a list of rules says "or".
  - "Start with two `clarify` rules, one with `equals: true` and one with `below`. Then use `one_of` for the three intents."
solution: |
  rules:
    - {route: clarify, field: missing_information, equals: true}
    - {route: clarify, field: confidence, below: 0.6}
    - {route: handle, field: intent, one_of: [track, refund, cancel]}
  otherwise: fallback
explanation: |
  The `handle` rule never mentions missing information. It has no need to: a request reaches it only if the rules above
  it have missed.
forbids: [words]
checks:
  - {state: {missing_information: false, intent: refund, confidence: 0.9}, route: handle}
  - {state: {missing_information: false, intent: recipe, confidence: 0.9}, route: fallback}
  - {state: {missing_information: true, intent: refund, confidence: 0.9}, route: clarify}
  - {state: {missing_information: false, intent: track, confidence: 0.3}, route: clarify}
hidden:
  - like: solution
    inputs:
      state:
        missing_information: {any_of: [false, false, true]}
        intent: {any_of: [track, refund, cancel, recipe, complain, refunds]}
        confidence: {any_number: [0, 1], near: [0.6]}
  - like: solution
    tries: 10
    inputs:
      state: {missing_information: false, intent: {any_text: '[a-z]{6}'}, confidence: 0.9}
    says: No list can hold every other intent. Name the three that are handled, and leave the rest to `otherwise`.
  - state: {intent: refund, confidence: 0.9}
    not_route: handle
    says: No field is optional. Take out the `default` that lets a damaged request be handled.
  - {state: {missing_information: false, intent: refund}, not_route: handle, says: No field is optional. Take out the `default` that lets a damaged request be handled.}
  - {state: {missing_information: false, confidence: 0.9}, not_route: handle, says: No field is optional. Take out the `default` that lets a damaged request be handled.}
  - {state: {missing_information: false, intent: "", confidence: 0.9}, not_route: handle, says: An empty intent is a lost one.}
right:
  - | # asks about an empty intent, which is no word, so the task leaves it open
    rules:
      - {route: clarify, field: missing_information, equals: true}
      - {route: clarify, field: confidence, below: 0.6}
      - {route: clarify, field: intent, equals: ""}
      - {route: handle, field: intent, one_of: [track, refund, cancel]}
    otherwise: fallback
  - | # would park, but every request hits a rule
    rules:
      - {route: clarify, field: missing_information, equals: true}
      - {route: clarify, field: confidence, below: 0.6}
      - {route: handle, field: intent, one_of: [track, refund, cancel]}
      - {route: fallback, field: confidence, at_least: 0.6}
    otherwise: clarify
    park: true
  - | # a missing fact leads to a question
    rules:
      - {route: clarify, field: missing_information, equals: true, default: true}
      - {route: clarify, field: confidence, below: 0.6, default: 0}
      - {route: handle, field: intent, one_of: [track, refund, cancel]}
    otherwise: fallback
  - |
    rules:
      - {route: clarify, field: confidence, below: 0.6}
      - {route: clarify, field: missing_information, equals: true}
      - {route: handle, field: intent, equals: track}
      - {route: handle, field: intent, equals: refund}
      - {route: handle, field: intent, equals: cancel}
    otherwise: fallback
wrong:
  - | # several values with no brackets
    rules:
      - {route: clarify, field: missing_information, equals: true}
      - {route: clarify, field: confidence, below: 0.6}
      - {route: handle, field: intent, equals: track, refund, cancel}
    otherwise: fallback
  - | # handles an empty intent
    rules:
      - {route: clarify, field: missing_information, equals: true}
      - {route: clarify, field: confidence, below: 0.6}
      - {route: handle, field: intent, one_of: [track, refund, cancel, ""]}
    otherwise: fallback
  - | # lists the other intents that the feedback has shown, and handles any new one
    rules:
      - {route: clarify, field: missing_information, equals: true}
      - {route: clarify, field: confidence, below: 0.6}
      - {route: fallback, field: intent, one_of: [recipe, refunds, complain]}
    otherwise: handle
  - | # parks every other intent
    rules:
      - {route: clarify, field: missing_information, equals: true}
      - {route: clarify, field: confidence, below: 0.6}
      - {route: handle, field: intent, one_of: [track, refund, cancel]}
    otherwise: fallback
    park: true
  - | # a missing fact is guessed, in favour of handling
    rules:
      - {route: clarify, field: missing_information, equals: true, default: false}
      - {route: clarify, field: confidence, below: 0.6, default: 1}
      - {route: handle, field: intent, one_of: [track, refund, cancel]}
    otherwise: fallback
  - |
    rules:
      - {route: handle, field: intent, one_of: [track, refund, cancel]}
      - {route: clarify, field: missing_information, equals: true}
      - {route: clarify, field: confidence, below: 0.6}
    otherwise: fallback
  - |
    rules:
      - {route: clarify, field: missing_information, equals: true}
      - {route: handle, field: confidence, at_least: 0.6}
    otherwise: fallback
