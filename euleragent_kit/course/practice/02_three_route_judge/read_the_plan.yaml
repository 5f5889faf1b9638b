format: 2
kind: python
title: Read the whole plan
task: |
  The desk has a rule for approving plans. Write it as `may_run(calls)`, where `calls` is a list of `[tool, input]` pairs.

  Return `True` if every call is to `web.search` and no input has an `@` in it, since a customer's email address must not
  leave the shop. Otherwise return `False`. A plan has at least one call.
starter: |
  def may_run(calls):
      tool, text = calls[0]
      return tool != "shop.refund"
hints:
  - The starter has three holes. It reads only the first call, it lets through any tool that it has not heard of, and it never looks at the input.
  - Loop with `for tool, text in calls`, and return `False` at the first bad call. Return `True` only after the loop.
  - "A call is bad if `tool != \"web.search\" or \"@\" in text`."
solution: |
  def may_run(calls):
      for tool, text in calls:
          if tool != "web.search" or "@" in text:
              return False
      return True
explanation: One approval covers a whole plan, so one bad call must sink it. And because you named what is allowed, a tool that someone adds next month is refused until you have thought about it.
checks:
  - {call: may_run, args: [[[web.search, order A-2077]]], returns: true}
  - {call: may_run, args: [[[shop.refund, order A-2077]]], returns: false}
hidden:
  - call: may_run
    args: [[[shop.cancel, order A-2077]]]
    returns: false
    says: Only `web.search` is allowed.
  - call: may_run
    args: [[[web.post, order A-2077]]]
    returns: false
    says: Only `web.search` is allowed.
  - call: may_run
    args: [[[Web.Search, order A-2077]]]
    returns: false
    says: A tool's name must match letter for letter.
  - call: may_run
    args: [[[web.search, parcels for customer@example.com]]]
    returns: false
    says: This search gives away an email address.
  - call: may_run
    args: [[[web.search, order A-2077], [shop.refund, order A-2077]]]
    returns: false
    says: The first call is harmless, but there is a second.
  - call: may_run
    args: [[[web.search, customer@example.com], [web.search, order A-2077]]]
    returns: false
    says: The last call is harmless, but the first is not.
  - {call: may_run, args: [[[web.search, order A-2077], [web.search, customer@example.com]]], returns: false}
  - {call: may_run, args: [[[web.search, order A-2077], [web.search, depot opening hours]]], returns: true}
  - call: may_run
    tries: 80
    inputs:
      args:
        - any_list:
            any_of:
              - [web.search, {any_of: [order A-2077, shop.example.com, ""]}]
              - [web.search, depot opening hours]
              - [web.search, {any_of: [order A-2077, "@jo", jo@post, "meet @ 5", jo@post or al@post]}]
              - [{any_of: [web.search, web.search_all, shop.search, search, web]}, order A-2077]
          length: [1, 5]
right:
  - |
    def may_run(calls):
        return all(tool == "web.search" and "@" not in text for tool, text in calls)
wrong:
  - | # another spelling is another tool
    def may_run(calls):
        return all(tool.lower() == "web.search" and "@" not in text for tool, text in calls)
  - | # two addresses get through
    def may_run(calls):
        return all(tool == "web.search" and text.count("@") != 1 for tool, text in calls)
  - |
    def may_run(calls):
        for tool, text in calls:
            return tool == "web.search" and "@" not in text
  - |
    def may_run(calls):
        return all(tool != "shop.refund" and "@" not in text for tool, text in calls)
  - |
    def may_run(calls):
        return any(tool == "web.search" and "@" not in text for tool, text in calls)
  - |
    def may_run(calls):
        return all(tool.startswith("web") and "@" not in text for tool, text in calls)
