format: 2
kind: rules
title: The front desk
task: |
  Write the routing table for visitors' messages.

  - `ticket` or `booking` goes to `sales`.
  - `wheelchair` or `hearing loop` goes to `access`, even in a message about tickets.
  - `stolen` goes to `security` before all else, and must be confirmed by a person.

  A message that hits no rule goes to `desk`, which needs no domain.
starter: |
  domains:
    sales:
      keywords: [ticket]
otherwise: desk
solution: |
  domains:
    sales: {keywords: [ticket, booking]}
    access: {keywords: [wheelchair, hearing loop], priority: 80}
    security: {keywords: [stolen], require_confirm: true}
forbids: [words]
checks:
  - {text: "Can I change my booking?", route: sales, confirm: false}
  - {text: "Is there a wheelchair to borrow?", route: access, confirm: false}
hidden:
  - {text: "Two tickets, please.", route: sales}
  - {text: "Is there a hearing loop?", route: access}
  - {text: "Does my ticket cover the hearing loop?", route: access, says: Access comes before sales.}
  - {text: A booking for a wheelchair user., route: access, says: Access comes before sales.}
  - {text: My wheelchair and ticket were stolen., route: security, confirm: true, says: Security comes first and waits for a person.}
  - {text: "I keep hearing about your new show.", route: desk}
  - {text: I keep hearing that the film is on a loop., route: desk}
  - like: solution
    tries: 100
    inputs:
      text: {any_text: '(Ticket|My booking|A wheelchair|The hearing loop|Hello|My hearing)(| and ticket| and booking| was stolen| and wheelchair| loop)'}
equivalent:
  also hits inside a word: The task does not say where in a word they must stand.
wrong:
  - | # anything may stand between the two words
    domains:
      sales: {keywords: [ticket, booking]}
      access: {keywords: [wheelchair], patterns: ['hearing.*loop'], priority: 80}
      security: {keywords: [stolen], require_confirm: true}
  - | # one more phrase, in a pattern
    domains:
      sales: {keywords: [ticket, booking]}
      access: {keywords: [wheelchair, hearing loop], patterns: ['\bhearing\s+aid'], priority: 80}
      security: {keywords: [stolen], require_confirm: true}
  - |
    domains:
      sales: {keywords: [ticket, booking]}
      access: {keywords: [wheelchair, hearing loop]}
      security: {keywords: [stolen], require_confirm: true}
