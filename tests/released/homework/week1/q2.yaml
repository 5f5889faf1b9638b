format: 1
kind: rules
title: Refunds
task: Send a text that holds `money` to `refund`, and leave any other `unsure`.
points: 2
solution: "rules: [{route: refund, contains: money}]"
checks: [{text: my money, route: refund}]
hidden: [{text: hello, route: unsure}]
