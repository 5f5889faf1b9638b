format: 2
kind: python
title: Sure enough to send
task: |
  Rewrite the router `route_reply(state)`, so that it returns:

  - `"send"` if `state["route"]` is `"finalize"` and `state["confidence"]` is 0.8 or more;
  - `"revise"` if the route is `"revise"`, whatever the confidence;
  - `"person"` in every other case, such as an unsure approval, an unknown route or a missing key.

  A confidence, if there is one, is a number. The router must not raise an error, or change the state.
starter: |
  def route_reply(state):
      return "send" if state["confidence"] > 0.8 else "revise"
hints:
  - A judge can be very sure that a reply is bad. Look at the route first.
  - '`state.get("route")` gives `None` for a missing key. Which default for `confidence` can never send a reply?'
  - Write one `if` for `"revise"` and one for `"send"`, with `state.get("confidence", 0) >= 0.8`. End with `return "person"`.
solution: |
  def route_reply(state):
      if state.get("route") == "revise":
          return "revise"
      if state.get("route") == "finalize" and state.get("confidence", 0) >= 0.8:
          return "send"
      return "person"
explanation: The last line catches everything that you did not think of, so it should be the harmless choice. Sending has to be earned.
checks:
  - call: route_reply
    args:
      - {route: finalize, confidence: 0.95}
    returns: send
    unchanged: true
  - call: route_reply
    args:
      - {route: revise, confidence: 0.95}
    returns: revise
    unchanged: true
  - call: route_reply
    args:
      - {route: finalize, confidence: 0.799}
    returns: person
    unchanged: true
hidden:
  - call: route_reply
    unchanged: true
    tries: 120
    inputs:
      args:
        - route: {maybe: {any_of: [finalize, finalize, revise, approve, send, final, "", null]}}
          confidence: {maybe: {any_number: [0, 1], near: [0.8]}}
  - call: route_reply
    says: A route counts only if it matches letter for letter.
    tries: 20
    inputs:
      args:
        - route: {any_of: [do not finalize, finalized, Finalize, revised, Revise]}
          confidence: 0.9
  - {call: route_reply, args: [{route: rev, confidence: 0.9}], returns: person, says: A part of a route is not that route.}
  - {call: route_reply, args: [{route: finalize, confidence: 1.2}], returns: send, says: The task puts no upper bound on the confidence.}
equivalent:
  0 becomes -1: Any default below 0.8 sends nothing.
  the tests on lines 2 and 4 are swapped: No state passes both.
wrong:
  - | # an upper bound that the task does not have
    def route_reply(state):
        r = state.get("route")
        c = state.get("confidence", 0)
        if r == "finalize" and 0.8 <= c <= 1:
            return "send"
        if r == "revise":
            return "revise"
        return "person"
  - | # a text in brackets is no tuple
    def route_reply(state):
        r = state.get("route")
        if r == "finalize" and state.get("confidence", 0) >= 0.8:
            return "send"
        if r and r in ("revise"):
            return "revise"
        return "person"
  - | # a route that only contains the word
    def route_reply(state):
        route = state.get("route") or ""
        if "finalize" in route and state.get("confidence", 0) >= 0.8:
            return "send"
        return "revise" if route == "revise" else "person"
  - |
    def route_reply(state):
        if state.get("route") == "revise":
            return "revise"
        if state.get("route") == "finalize" and state.get("confidence", 0) > 0.79:
            return "send"
        return "person"
  - |
    def route_reply(state):
        if state.get("route") == "revise":
            return "revise"
        if state.get("route") == "finalize" and state.get("confidence", 0) > 0.8:
            return "send"
        return "person"
  - |
    def route_reply(state):
        if state.get("route") == "revise":
            return "revise"
        if state.get("route") == "finalize" and state.get("confidence", 1) >= 0.8:
            return "send"
        return "person"
  - | # full confidence is left out
    def route_reply(state):
        if state.get("route") == "revise":
            return "revise"
        if state.get("route") == "finalize" and 0.8 <= state.get("confidence", 0) < 1:
            return "send"
        return "person"
