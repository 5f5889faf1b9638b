format: 1
kind: rules
title: A desk for returns
task: |
  Add a domain `returns`, for messages that say `return`, `exchange` or `broken`, or a longer word that starts so.

  - It beats `shipping`: a broken parcel is a return.
  - It loses to `billing`: any talk of a refund still goes there.
  - But a message about `smoke` or a `fire` goes to a new domain `safety`, whatever else it says, and must be confirmed.

  No other domain needs confirming. Leave the keywords of `billing` and `shipping` as they are.
starter: |
  domains:
    shipping:
      keywords: [parcel, deliver, track]
    billing:
      priority: 100
      keywords: [refund, invoice, charge]
hints:
  - Each new domain is indented like `billing`, and has its own `keywords`.
  - Shipping states no priority, so it has 50. Which numbers beat that, and lose to billing?
  - "Give `returns` a priority such as 60. `safety` needs none: `require_confirm: true` puts it first."
solution: |
  domains:
    shipping:
      keywords: [parcel, deliver, track]
    billing:
      priority: 100
      keywords: [refund, invoice, charge]
    returns:
      priority: 60
      keywords: [return, exchange, broken]
    safety:
      require_confirm: true
      keywords: [smoke, fire]
explanation: |
  You placed a desk between two others without moving a line of either. That is what priorities buy you over one long
  list of rules.
otherwise: general
checks:
  - {text: Can I exchange the lamp?, route: returns, confirm: false}
  - {text: The parcel came with a broken lid., route: returns}
  - {text: "I returned it, so where is my refund?", route: billing, confirm: false}
  - {text: There is smoke coming from the kettle., route: safety, confirm: true}
hidden:
  - {text: Where is my parcel?, route: shipping, confirm: false}
  - {text: Can I track it?, route: shipping}
  - {text: The delivery is late., route: shipping}
  - {text: I am returning the delivery., route: returns}
  - {text: The invoice lists an exchange., route: billing}
  - {text: You charged me for a broken parcel., route: billing}
  - {text: The broken lamp caught fire. Refund me., route: safety, confirm: true}
  - {text: The parcel came unbroken., route: shipping, says: Only a word that starts so counts.}
  - {text: Do you sell gift cards?, route: general}
right:
  - |
    domains:
      safety: {keywords: [smoke, fire], require_confirm: true, priority: 200}
      billing: {keywords: [refund, invoice, charge]}
      returns: {keywords: [return, exchange, broken]}
      shipping: {keywords: [parcel, deliver, track]}
wrong:
  - |
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {keywords: [return, exchange, broken]}
      safety: {keywords: [smoke, fire], require_confirm: true}
  - |
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 60, keywords: [return, exchange, broken]}
      safety: {priority: 200, keywords: [smoke, fire]}
  - | # a pattern also hits in the middle of a word
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 60, patterns: [return, exchange, broken]}
      safety: {keywords: [smoke, fire], require_confirm: true}
