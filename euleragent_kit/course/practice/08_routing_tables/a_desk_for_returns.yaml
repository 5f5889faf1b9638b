format: 2
kind: rules
title: A desk for returns
task: |
  Add a domain `returns`, for messages that say `return`, `exchange` or `broken`, or a longer word that starts so.

  - It beats `shipping`: a broken parcel is a return.
  - It loses to `billing`: any talk of a refund still goes there.
  - But a message with the keyword `smoke` or `fire` goes to a new domain `safety`, whatever else it says, and must be
    confirmed.

  No other domain needs confirming, and every other message goes where it did.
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
forbids: [words]
checks:
  - {text: Can I exchange the lamp?, route: returns, confirm: false}
  - {text: The parcel came with a broken lid., route: returns}
  - {text: "I returned it, so where is my refund?", route: billing, confirm: false}
  - {text: There is smoke coming from the kettle., route: safety, confirm: true}
hidden:
  - {text: Is the lamp a surefire gift?, route: general, says: "`fire` must hit only the start of a word, as a keyword does."}
  - {text: Do you sell Gunsmoke on DVD?, route: general, says: "`smoke` must hit only the start of a word, as a keyword does."}
  - {text: The kettle smokes., route: safety, says: A keyword also hits a longer word that starts with it.}
  - {text: Do these lamps start fires?, route: safety, says: A keyword also hits a longer word that starts with it.}
  - like: solution
    tries: 60
    inputs:
      text: {any_text: '(Return(ed|ing)?|exchanged?|broken(ly)?|refunds?|invoiced?|charged?|parcels?|delivery|tracking|smoke|fire|hello|unbroken|unreturned|unexchanged|nonrefundable|reinvoiced|surcharge|subparcel|undelivered|backtrack)'}
  - like: solution
    tries: 140
    inputs:
      text: {any_text: '(parcel|deliver|track|return|exchange|broken|refund|invoice|charge) and (return|exchange|broken|refund|invoice|charge|smoke|fire)'}
  - like: solution
    tries: 30
    inputs:
      text: {any_text: '(Help,|Lamp/|Half-)(return|exchange|broken|smoke|fire)|"(return|exchange|broken|smoke|fire)"'}
    says: A word can also start right after a punctuation mark.
right:
  - | # a `general` domain that loses to all the others
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 75, keywords: [return, exchange, broken]}
      safety: {require_confirm: true, keywords: [smoke, fire]}
      general: {keywords: [hello]}
  - | # a keyword that `return` already covers
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 70, keywords: [return, returns, exchange, broken]}
      safety: {require_confirm: true, keywords: [smoke, fire]}
  - |
    domains:
      safety: {keywords: [smoke, fire], require_confirm: true, priority: 200}
      billing: {keywords: [refund, invoice, charge]}
      returns: {keywords: [return, exchange, broken]}
      shipping: {keywords: [parcel, deliver, track]}
wrong:
  - | # only the new domains
    domains:
      returns: {priority: 75, keywords: [return, exchange, broken]}
      safety: {require_confirm: true, keywords: [smoke, fire]}
  - | # `confirm` for `require_confirm`
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 75, keywords: [return, exchange, broken]}
      safety: {confirm: true, keywords: [smoke, fire]}
  - | # wants a space before the word
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 75, patterns: ['(^|\s)(return|exchange|broken)']}
      safety: {require_confirm: true, keywords: [smoke, fire]}
  - | # a pattern of two words, which takes messages that the task leaves alone
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 75, keywords: [return, exchange, broken], patterns: ['send.*back']}
      safety: {require_confirm: true, keywords: [smoke, fire]}
  - | # whole words only, so "smokes" and "fires" reach no person
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 75, keywords: [return, exchange, broken]}
      safety: {require_confirm: true, patterns: ['\bsmoke\b', '\bfire\b']}
  - | # a `general` domain, which takes a question about a parcel from `shipping`
    domains:
      general: {keywords: [question]}
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 75, keywords: [return, exchange, broken]}
      safety: {require_confirm: true, keywords: [smoke, fire]}
  - | # patterns for `safety` that also hit in the middle of a word
    domains:
      shipping:
        keywords: [parcel, deliver, track]
      billing:
        priority: 100
        keywords: [refund, invoice, charge]
      returns:
        priority: 75
        keywords: [return, exchange, broken]
      safety:
        require_confirm: true
        patterns: [smoke, fire]
  - | # a sixth keyword
    domains:
      shipping: {keywords: [parcel, deliver, track]}
      billing: {priority: 100, keywords: [refund, invoice, charge]}
      returns: {priority: 75, keywords: [return, exchange, broken]}
      safety: {require_confirm: true, keywords: [smoke, smoking, fire]}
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
  - | # a keyword of `shipping` has changed
    domains:
      shipping:
        keywords: [parcel, delivery, track]
      billing:
        priority: 100
        keywords: [refund, invoice, charge]
      returns:
        priority: 60
        keywords: [return, exchange, broken]
      safety:
        require_confirm: true
        keywords: [smoke, fire]
