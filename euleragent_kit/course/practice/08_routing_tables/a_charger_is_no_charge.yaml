format: 2
kind: rules
title: A charger is no charge
task: |
  Mend the table so that `charger`, and other words that merely start with `charge`, no longer count for `billing`.

  The words `charge`, `charges` and `charged` must still count. From now on, so must `surcharge`, `overcharged` and any
  other word that ends in one of the three. Every other message goes where it did.
starter: |
  domains:
    billing:
      priority: 100
      keywords: [refund, invoice, charge]
    shipping:
      keywords: [parcel, deliver, track]
hints:
  - A keyword says how a word starts. You need to say how it ends, so take `charge` out of the keywords and use `patterns`.
  - "In a pattern, `\\b` is the edge of a word, and `[sd]?` is an `s`, a `d` or nothing."
  - "`patterns: ['charge\\b']` hits `charge` and `surcharge`, and misses `charger`. Let an `s` or a `d` come before the edge."
solution: |
  domains:
    billing:
      priority: 100
      keywords: [refund, invoice]
      patterns: ['charge[sd]?\b']
    shipping:
      keywords: [parcel, deliver, track]
explanation: |
  A pattern says exactly what you mean, and is harder for a colleague to read. Start with keywords, and use a pattern
  where one goes wrong.
otherwise: general
forbids: [words]
checks:
  - {text: My phone charger was not delivered., route: shipping}
  - text: Please explain these charges
    route: billing
    says: "`charges` must still count."
  - text: You charged me twice.
    route: billing
    says: "`charged` must still count."
  - {text: You charged me twice for one parcel., route: billing, says: Billing still comes before shipping.}
  - {text: Why is there a surcharge?, route: billing}
  - {text: Do you sell chargers?, route: general}
hidden:
  - {text: Is the battery rechargeable?, route: general}
  - {text: Is the lamp chargeable by USB?, route: general}
  - {text: Who is the chargee?, route: general, says: Only an `s` or a `d` may follow `charge`.}
  - {text: Do you sell a chargestation?, route: general}
  - {text: The lamp will not charg, route: general, says: 'All of `charge` must be there, its `e` too.'}
  - like: solution
    tries: 120
    inputs:
      text: {any_text: '(|My |The )((|sur|over|under|re|dis|[a-z]{2,5})charge(|s|d|r|rs)|Charge|CHARGED|charging)(|\.| twice|, charger| or charge| parcel)'}
  - like: solution
    tries: 80
    inputs:
      text: {any_text: '(refunds?|invoiced?|charged|charger|nonrefundable|reinvoiced|hello) (parcels?|delivery|tracking|undelivered|backtrack|subparcel|today)'}
equivalent:
  '[sd]*': No word ends in `chargess` or `chargeds`.
right:
  - | # another priority, which sends no message elsewhere
    domains:
      billing:
        priority: 90
        keywords: [refund, invoice]
        patterns: ['charge[sd]?\b']
      shipping:
        keywords: [parcel, deliver, track]
  - |
    domains:
      billing: {priority: 100, keywords: [refund, invoice], patterns: ['charge\b', 'charges\b', 'charged\b']}
      shipping: {keywords: [parcel, deliver, track]}
wrong:
  - | # the `e` may be missing too
    domains:
      billing:
        priority: 100
        keywords: [refund, invoice]
        patterns: ['charge?[sd]?\b']
      shipping:
        keywords: [parcel, deliver, track]
  - | # a space is not the edge of a word
    domains:
      billing: {priority: 100, keywords: [refund, invoice], patterns: ['charge[sd]?\s']}
      shipping: {keywords: [parcel, deliver, track]}
  - | # a list of beginnings, where any will do
    domains:
      billing:
        priority: 100
        keywords: [refund, invoice]
        patterns: ['\b(sur|over|re|under|dis)?charge[sd]?\b']
      shipping:
        keywords: [parcel, deliver, track]
  - | # forgets `charged`
    domains:
      billing: {priority: 100, keywords: [refund, invoice], patterns: ['charges?\b']}
      shipping: {keywords: [parcel, deliver, track]}
  - | # the keyword `charges` still hits longer words
    domains:
      billing: {priority: 100, keywords: [refund, invoice, charges, charged], patterns: ['charge[sd]?\b']}
      shipping: {keywords: [parcel, deliver, track]}
  - | # a rechargeable battery now counts
    domains:
      billing:
        priority: 100
        keywords: [refund, invoice]
        patterns: ['charge(?!r)']
      shipping:
        keywords: [parcel, deliver, track]
  - |
    domains:
      billing: {priority: 100, keywords: [refund, invoice, charge], patterns: ['charge[sd]?\b']}
      shipping: {keywords: [parcel, deliver, track]}
  - |
    domains:
      billing: {priority: 100, keywords: [refund, invoice, charged, charges, surcharge, overcharged]}
      shipping: {keywords: [parcel, deliver, track]}
  - | # a pattern among the keywords
    domains:
      billing: {priority: 100, keywords: [refund, invoice, 'charge[sd]?\b']}
      shipping: {keywords: [parcel, deliver, track]}
  - | # in double quotes, YAML reads \b as a backspace
    domains:
      billing: {priority: 100, keywords: [refund, invoice], patterns: ["charge[sd]?\b"]}
      shipping: {keywords: [parcel, deliver, track]}
  - | # any last letter but r
    domains:
      billing:
        priority: 100
        keywords: [refund, invoice]
        patterns: ['charge[^r]?\b']
      shipping:
        keywords: [parcel, deliver, track]
