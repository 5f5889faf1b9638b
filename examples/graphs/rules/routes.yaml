# A routing table. Domains that need confirming are tried first, then higher priorities, then this order.
domains:
  billing:
    priority: 100
    keywords: [refund, invoice, charge]
  shipping:  # priority 50, the default
    keywords: [parcel, deliver, track]
    patterns: ['where.*order']
  human:
    keywords: [close my account, lawyer]
    require_confirm: true
