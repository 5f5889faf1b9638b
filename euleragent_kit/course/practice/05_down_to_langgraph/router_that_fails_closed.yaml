format: 1
kind: python
title: A router that never approves by accident
task: |
  This path function sends a reply to the customer even when no judge has written a route. Mend it.

  `route_reply(state)` returns `state["route"]` if that is `"finalize"` or `"revise"`. If the route is missing, or is
  anything else, it raises `ValueError`. It only reads the state.
starter: |
  def route_reply(state):
      return state.get("route", "finalize")
hints:
  - What does `get` return when the judge has written nothing?
  - Read the route with `state.get("route")`, and test it with `not in` before you return it.
solution: |
  def route_reply(state):
      route = state.get("route")
      if route not in ("finalize", "revise"):
          raise ValueError(f"The judge gave no usable route: {route!r}")
      return route
checks:
  - {call: route_reply, args: [{route: finalize}], returns: finalize, unchanged: true}
  - {call: route_reply, args: [{route: revise, text: It is late.}], returns: revise, unchanged: true}
  - {call: route_reply, args: [{text: It is late.}], raises: ValueError}
hidden:
  - {call: route_reply, args: [{route: Finalize}], raises: ValueError}
  - {call: route_reply, args: [{route: null}], raises: ValueError}
wrong:
  - |
    def route_reply(state):
        route = state.pop("route", None)
        if route not in ("finalize", "revise"):
            raise ValueError(route)
        return route
