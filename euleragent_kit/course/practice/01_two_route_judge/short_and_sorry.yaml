format: 1
kind: python
title: A judge for text messages
task: |
  The shop also answers by text message. Write the judge's function, `evaluate(state)`.

  It returns `"finalize"` if the reply contains `sorry`, in any mix of capitals, and is at most 160 characters
  long. For any other reply it returns `"revise"`. It must not change the state.
starter: |
  def evaluate(state):
      return "finalize"
hints:
  - The reply is `state["text"]`. There are two tests, and it must pass both.
  - "`len(reply)` counts characters, and `reply.lower()` lets one test find `Sorry` and `SORRY` too."
  - "The test is `\"sorry\" in reply.lower() and len(reply) <= 160`."
solution: |
  def evaluate(state):
      reply = state["text"]
      if "sorry" in reply.lower() and len(reply) <= 160:
          return "finalize"
      return "revise"
explanation: Your function names a route, and knows nothing about where that route leads. The same judge would fit any graph with these two routes.
checks:
  - {call: evaluate, args: [{text: We are sorry for the wait.}], returns: finalize, unchanged: true}
  - {call: evaluate, args: [{text: It comes tomorrow.}], returns: revise, unchanged: true}
hidden:
  - call: evaluate
    args: [{text: We are sorry. It comes tomorrow.}]
    returns: finalize
    says: A full stop after `sorry` must not matter.
  - call: evaluate
    args: [{text: Sorry! It comes tomorrow.}]
    returns: finalize
    unchanged: true
    says: A capital letter must not matter.
  - {call: evaluate, args: [{text: We are SORRY.}], returns: finalize}
  - call: evaluate
    args: [{text: "We are sorry for the wait. Order A-1042 left our warehouse on Monday and will reach you on 14 January. Please write to us again if it has not arrived by midday."}]
    returns: finalize
    says: This reply has exactly 160 characters.
  - call: evaluate
    args: [{text: "We are sorry for the wait. Order A-1042 left our warehouse on Tuesday and will reach you on 14 January. Please write to us again if it has not arrived by midday."}]
    returns: revise
    says: This reply has 161 characters.
  - {call: evaluate, args: [{text: ""}], returns: revise}
right:
  - |
    def evaluate(state):
        if len(state["text"]) > 160:
            return "revise"
        return "finalize" if "SORRY" in state["text"].upper() else "revise"
wrong:
  - |
    def evaluate(state):
        return "finalize" if "sorry" in state["text"] and len(state["text"]) <= 160 else "revise"
  - |
    def evaluate(state):
        return "finalize" if "sorry" in state["text"].lower() and len(state["text"]) < 160 else "revise"
  - |
    def evaluate(state):
        return "sorry" in state["text"].lower() and len(state["text"]) <= 160
  - |
    def evaluate(state):
        return "finalize" if "sorry" in state["text"].lower().split() and len(state["text"]) <= 160 else "revise"
