format: 2
kind: python
title: Hold it for a person
task: |
  Rewrite the node `sort`. It returns a dict with exactly two keys, and leaves `state` as it is.

  - `"domain"` is the domain that the table picks, or `"general"` if nothing hits.
  - `"route"` is the same, except that it is `"hold"` when the winning rule needs confirming.

  The router can then send `hold` to a person, who reads in `domain` where the message was going.
  Your node must stay right when the table is edited, as it is in `sort_after_an_edit`.
given: |
  from pathlib import Path
  from typing import TypedDict
  import euleragent_kit as ek

  THREAT = "Refund me, or I call my lawyer."

  class Inbox(TypedDict):
      text: str
      domain: str
      route: str
      answered_by: str

  Path("desks.yaml").write_text("""
  domains:
    billing: {keywords: [refund]}
    legal: {keywords: [lawyer], require_confirm: true}
    safety: {keywords: [smoke], require_confirm: true}
  """, encoding="utf-8")
  table = ek.RouteTable("desks.yaml")

  def sort_after_an_edit(state):
      global table
      Path("edited.yaml").write_text("""
      domains:
        billing: {keywords: [refund], require_confirm: true}
        legal: {keywords: [lawyer, confirm]}
        safety: {keywords: [helmet]}
        returns: {keywords: [broken]}
        press: {keywords: [reporter], require_confirm: true}
      """, encoding="utf-8")
      table = ek.RouteTable("edited.yaml")
      try:
          return sort(state)
      finally:  # undo the edit
          table = ek.RouteTable("desks.yaml")
starter: |
  def sort(state):
      rule, reason = table.match(state["text"])
      return {"route": rule.domain if rule else "general"}
hints:
  - There are three cases. No rule hits, an ordinary rule hits, or a rule hits that needs confirming.
  - Deal with `rule is None` first, because `None` has no `.require_confirm`.
  - 'After that, the route is `"hold" if rule.require_confirm else rule.domain`.'
solution: |
  def sort(state):
      rule, reason = table.match(state["text"])
      if rule is None:
          return {"domain": "general", "route": "general"}
      return {"domain": rule.domain, "route": "hold" if rule.require_confirm else rule.domain}
explanation: |
  A node that asks the rule, and names no domain of the table, stays right when somebody marks another one as dangerous.
checks:
  - call: sort
    args: [{text: I want a refund.}]
    returns: {domain: billing, route: billing}
    returns_type: dict
    unchanged: true
  - {call: sort, args: [{text: Refund me or I call my lawyer.}], returns: {domain: legal, route: hold}, unchanged: true}
  - {call: sort, args: [{text: Do you sell gift cards?}], returns: {domain: general, route: general}, unchanged: true}
hidden:
  - call: sort
    unchanged: true
    tries: 30
    inputs:
      args:
        - text: {any_text: ' ?(Hello|Refund me|SMOKE|My lawyer)(\.|, or a lawyer calls\.|, and a refund\.)'}
          route: {maybe: {any_of: [hold, billing]}}
          domain: {maybe: legal}
  - call: sort
    args: [{text: Hello., domain: legal, route: hold, answered_by: our lawyer}]
    returns: {domain: general, route: general}
    says: Only the message's `text` counts, whatever an earlier turn has left in the state.
  - call: sort
    args:
      - text: |-
          Hello,
          I ordered a kettle three weeks ago. It came late, and I have written to you twice since then with no reply.
          I have now been waiting for a refund for ten days, and nobody at your desk can tell me when it will come.
          If I hear nothing by Friday, I will call my lawyer.
    returns: {domain: legal, route: hold}
    says: The table must see the whole message.
  - call: sort_after_an_edit
    inputs:
      args:
        - text: {any_of: [I want a refund., I have a lawyer., I need a helmet., It is broken., I am a reporter., I see smoke.]}
    says: The table can be edited, so ask `table` in every call, and name none of its domains.
  - call: sort_after_an_edit
    args: [{text: Please confirm it.}]
    returns: {domain: legal, route: legal}
    says: Only the rule's `require_confirm` says whether to hold. The word "confirm" in the message or the reason does not.
  - call: >-
      lambda state, before=table.corrections(): [
        sort(state),
        [str(correction) for correction in table.corrections() if correction not in before],
      ][-1]
    args: [{text: Is my refund on its way?}]
    returns: []
    says: The node must only ask the table. A correction that it records would outlast an edit. These are the new ones.
  - call: |-
      lambda state: exec("""if True:
          def fail(text):
              raise ek.KitError("A pattern ran too long on this text.")
          table.match = fail
          try:
              route = sort(state)["route"]
          except Exception:
              route = "hold"
          finally:
              del table.match
      """, names := dict(globals(), state=state)) or names["route"]
    args: [{text: I will call my lawyer.}]
    returns: hold
    says: >-
      Here `table.match` raises an error, which is not the same as no hit. Let the error through, or else take the
      route `hold`.
right:
  - | # holds a message that the table fails on
    def sort(state):
        try:
            rule, reason = table.match(state["text"])
        except Exception:
            return {"domain": "general", "route": "hold"}
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # uses the lesson's state class and its message
    def sort(state: Inbox) -> dict:
        rule, _ = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}

    print(sort({"text": THREAT}))
  - | # tries itself out on the edited table
    def sort(state):
        rule, _ = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}

    print(sort_after_an_edit({"text": "I want a refund."}))
  - |
    def sort(state):
        rule, _ = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"route": "hold" if rule and rule.require_confirm else domain, "domain": domain}
wrong:
  - | # returns a tuple
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return domain, "hold" if rule and rule.require_confirm else domain
  - | # takes a failure of the table for no hit
    def sort(state):
        try:
            rule, reason = table.match(state["text"])
        except Exception:
            rule = None
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # keeps a domain left over in the state when nothing hits
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else state.get("domain", "general")
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # matches the whole state
    def sort(state):
        rule, reason = table.match(str(state))
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # reads only the first line
    def sort(state):
        rule, reason = table.match(state["text"].split("\n")[0])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # reads only the start
    def sort(state):
        rule, reason = table.match(state["text"][:100])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # teaches the table its own picks
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        if rule:
            table.record_feedback(state["text"], domain)
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # asks the rule, but always holds `safety` too
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and (rule.require_confirm or domain == "safety") else domain}
  - | # keeps a route left over in the state
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        hold = rule is not None and rule.require_confirm
        return {"domain": domain, "route": state.get("route", "hold") if hold else domain}
  - | # names today's domains, so a new one is lost
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule and rule.domain in ("billing", "legal", "safety") else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # tidies the text in the state itself
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        state["text"] = state["text"].strip()
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # reads the reason, which also quotes the keyword
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if "confirm" in reason else domain}
  - | # keeps the table as it first was
    def sort(state, table=table):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if rule and rule.require_confirm else domain}
  - | # names today's dangerous domains
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if domain in ("legal", "safety") else domain}
  - |
    def sort(state):
        rule, reason = table.match(state["text"])
        return {"domain": rule.domain, "route": "hold" if rule.require_confirm else rule.domain}
  - |
    def sort(state):
        rule, reason = table.match(state["text"])
        domain = rule.domain if rule else "general"
        return {"domain": domain, "route": "hold" if domain == "legal" else domain}
