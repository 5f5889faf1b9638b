format: 2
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
    args: [{text: It comes tomorrow., judge.suggestions: [Say sorry.]}]
    returns: revise
    says: The reply is `state["text"]`, and the rest of the state does not count.
  - call: evaluate
    unchanged: true
    tries: 80
    inputs:
      args:
        - text:
            any_of:
              - any_text: '(|We are |So |Not )(?i:sorry)(|\.|! It comes tomorrow\.|ish)'
              - any_of: ["", Sorry, Sory., Sorr y., A lorry., Sorrel soup., I apologise.]
              - any_of: ["Sorry, so sorry.", "Dear Jo,\nWe are sorry."]
          route: {maybe: {any_of: [revise, finalize]}}
  - call: evaluate
    says: This reply is exactly 160 characters long.
    tries: 1
    inputs: {args: [{text: {any_text: '(It is late\. ){12}We are so sorry\.'}}]}
  - call: evaluate
    says: This reply is 161 characters long, spaces included.
    tries: 1
    inputs: {args: [{text: {any_text: '(It is late\. ){12}We are so sorry!!'}}]}
  - call: evaluate
    says: The limit is 160 characters, and spaces count.
    tries: 30
    inputs:
      args:
        - text:
            any_of:
              - any_text: '(It is late\. ){12}Sorry, caf[eé]!{4,6} ?' # 159 to 162 characters
              - any_text: '(It is late\. ){12}We are so,? sorry'
              - any_text: 'Sorry\.( It is late\.){10,20}'
right:
  - |
    def evaluate(state):
        if len(state["text"]) > 160:
            return "revise"
        return "finalize" if "SORRY" in state["text"].upper() else "revise"
wrong:
  - | # searches the whole state
    def evaluate(state):
        t = state["text"]
        return "finalize" if "sorry" in str(state).lower() and len(t)<=160 else "revise"
  - | # reads only the first line
    import re

    def evaluate(state):
        is_sorry = re.match(".*sorry", state["text"], re.I)
        return "finalize" if is_sorry and len(state["text"]) <= 160 else "revise"
  - | # two apologies are still an apology
    def evaluate(state):
        return "finalize" if state["text"].lower().count("sorry") == 1 and len(state["text"]) <= 160 else "revise"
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
  - | # three spellings are not every mix of capitals
    def evaluate(state):
        said = any(word in state["text"] for word in ("sorry", "Sorry", "SORRY"))
        return "finalize" if said and len(state["text"]) <= 160 else "revise"
