format: 1
kind: rules
title: Refunds come first
task: |
  Finish the desk's routing table.

  - A message about a `parcel` or a `delivery` goes to `shipping`.
  - A message about a `refund` or an `invoice` goes to `billing`, even if it mentions a parcel too.
  - A message that mentions a `lawyer` goes to `human`, before all else, and must be confirmed.

  A message that hits no rule goes to `general`. You need no domain for that.
starter: |
  domains:
    shipping:
      keywords: [parcel, delivery]
hints:
  - Add one domain for `billing` and one for `human`, each with its `keywords`.
  - When two domains hit, the higher `priority` wins. A domain that states none has 50.
  - "`require_confirm: true` makes a domain wait for a person, and puts it before every priority."
solution: |
  domains:
    shipping:
      keywords: [parcel, delivery]
    billing:
      priority: 100
      keywords: [refund, invoice]
    human:
      require_confirm: true
      keywords: [lawyer]
otherwise: general
checks:
  - {text: "Where is my parcel?", route: shipping, confirm: false}
  - {text: I want a refund., route: billing, confirm: false}
  - {text: My lawyer will write to you., route: human, confirm: true}
hidden:
  - {text: The delivery is late., route: shipping}
  - {text: Please send the invoice again., route: billing}
  - {text: "The parcel was empty, so refund me.", route: billing}
  - {text: The delivery had no invoice in it., route: billing}
  - {text: Refund the parcel or I call a lawyer., route: human}
  - {text: "Do you sell gift cards?", route: general}
right:
  - |
    domains:
      human: {keywords: [lawyer], require_confirm: true}
      billing: {patterns: ['refund|invoice']}
      shipping: {keywords: [parcel, deliver]}
wrong:
  - |
    domains:
      shipping: {keywords: [parcel, delivery]}
      billing: {keywords: [refund, invoice]}
      human: {keywords: [lawyer], require_confirm: true}
