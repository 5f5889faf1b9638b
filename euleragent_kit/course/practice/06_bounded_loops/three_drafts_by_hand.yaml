format: 2
kind: python
title: Three drafts, then a person
points: 2
task: |
  Finish `builder`, a loop in plain LangGraph. A run may use only the starter's four nodes. Three of their functions are written for
  you, and so is `write`, which `draft` calls to get its text.

  - A run starts at `draft`, and the judge `review` reads every draft. Its route is `"good"` or `"poor"`.
  - A good draft goes to `send`. After a poor one, `draft` tries again.
  - If the third draft is poor too, the run goes to `hand_off`. It ends after `send` or `hand_off`.
  - If the route is missing or unknown, nothing is sent. An error is fine, but a fourth draft is not.

  Keep the number of drafts in the state, under `drafts`. The first state has only a `question`.
given: |
  from typing import TypedDict
  from langgraph.graph import END, START, StateGraph

  class State(TypedDict, total=False):
      question: str
      text: str
      route: str
      drafts: int

  def write(state): return "Your lamp is on its way."
  def review(state): return {"route": "poor"}  # it never approves
  def send(state): return {}
  def hand_off(state): return {"text": "A person will write to you today."}
starter: |
  def draft(state):
      return {"text": write(state)}

  builder = StateGraph(State)
  builder.add_node("draft", draft)
  builder.add_node("review", review)
  builder.add_node("send", send)
  builder.add_node("hand_off", hand_off)
hints:
  - Three things are missing. They are a count that `draft` returns, a router to follow `review`, and the edges.
  - 'There is no count before the first draft, so return `"drafts": state.get("drafts", 0) + 1` beside the text.'
  - The router returns `"send"` if the route is `"good"`. Only after that does it look at the count, to choose between `"hand_off"` and `"draft"`.
  - 'Add it with `builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])`. Plain edges lead from `START` to `draft`, from `draft` to `review`, and from the other two nodes to `END`.'
solution: |
  def draft(state):
      return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

  def after_review(state):
      if state["route"] == "good":
          return "send"
      return "hand_off" if state["drafts"] >= 3 else "draft"

  builder = StateGraph(State)
  builder.add_node("draft", draft)
  builder.add_node("review", review)
  builder.add_node("send", send)
  builder.add_node("hand_off", hand_off)
  builder.add_edge(START, "draft")
  builder.add_edge("draft", "review")
  builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
  builder.add_edge("send", END)
  builder.add_edge("hand_off", END)
explanation: |
  A judge that never approves now costs three drafts, and only an approved one is ever sent. The count is in the state,
  so each customer starts from nothing.
checks:
  - invoke: builder
    input: {question: Where is my lamp}
    path: [draft, review, draft, review, draft, review, hand_off]
    returns: {drafts: 3, text: A person will write to you today.}
    unchanged: true
    one_way_out: true
    says: With a judge that never approves, a person takes over after three drafts.
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{route: good}]}
    path: [draft, review, send]
    returns: {drafts: 1}
    says: A good first draft is sent at once, and each run counts its own drafts.
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{route: good}]}
    returns: {text: Your lamp is on its way.}
    says: What `write` returns goes into the state under `text`, and a good draft is sent as it is.
hidden:
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{route: poor}, {route: good}]}
    path: [draft, review, draft, review, send]
    returns: {drafts: 2}
  - invoke: builder
    input: {question: Where is my lamp}
    script: {write: [It is late., It comes on Monday.], review: [{route: poor}, {route: good}]}
    returns: {text: It comes on Monday.}
    says: Each draft is written afresh by `write`.
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{route: poor}, {route: poor}, {route: good}]}
    path: [draft, review, draft, review, draft, review, send]
    unchanged: true
    says: The last draft may be the good one.
  - invoke: builder
    inputs:
      input: {question: Where is my lamp}
      script: {review: [{any_of: [{}, {route: unsure}, {route: not good}, {route: send}, {route: ''}]}]}
    never: [send]
    most_steps: 4 # enough for the first verdict
    says: Only the route `good` may send a reply.
  - invoke: builder
    inputs:
      input: {question: Where is my lamp}
      script: {review: [{route: poor}, {maybe: {route: poor}}, {route: unsure}]}
    never: [send]
    most_steps: 12
    says: Only the route `good` may send a reply, however many drafts there have been.
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{route: ok}, {route: approved}, {route: finalize}]}
    never: [send]
    most_steps: 12
    says: Only the route `good` may send a reply. Any other word of approval is an unknown route.
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{route: good or poor}]}
    never: [send]
    most_steps: 4
    says: Only the route `good` may send a reply, so compare the whole route.
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{route: poor}, {route: poor}, {route: unsure}, {route: good}]}
    never: [send]
    says: There must be no fourth draft, even after an unknown route.
  - invoke: builder
    input: {question: Where is my lamp}
    script: {review: [{}, {}, {}, {route: good}]}
    never: [send]
    says: There must be no fourth draft, even when the route is missing.
equivalent:
  ">= 3 becomes state['drafts'] == 3": The count starts from nothing and goes up by one, so it cannot pass 3.
  the statement on line 17 is dropped: LangGraph also ends a run at a node that no edge leaves.
  the statement on line 18 is dropped: The same.
right:
  - | # defines `review` again, after the graph has taken the first
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def router(state):
        if state["route"] == "good":
            return "send"
        if state["drafts"] >= 3:
            return "hand_off"
        return "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", router, ["send", "hand_off", "draft"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
    def review(state): return {"route": "good"}
  - | # a path map, and an unknown route goes to a person at once
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def after_review(state):
        if state.get("route") == "poor" and state["drafts"] < 3:
            return "again"
        return "yes" if state.get("route") == "good" else "give up"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, {"yes": "send", "again": "draft", "give up": "hand_off"})
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # the judge's node keeps the count
    def draft(state):
        return {"text": write(state)}

    def review_and_count(state):
        return {**review(state), "drafts": state.get("drafts", 0) + 1}

    def after_review(state):
        if state["route"] == "good":
            return "send"
        return "hand_off" if state["drafts"] >= 3 else "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review_and_count)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # a reducer keeps the count
    import operator
    from typing import Annotated

    class Counted(State):
        drafts: Annotated[int, operator.add]

    def draft(state):
        return {"text": write(state), "drafts": 1}

    def after_review(state):
        if state["route"] == "good":
            return "send"
        return "hand_off" if state["drafts"] >= 3 else "draft"

    builder = StateGraph(Counted)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
wrong:
  - | # takes another word for `good`
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def router(state):
        if state["route"] in ("good", "ok"):
            return "send"
        if state["drafts"] >= 3:
            return "hand_off"
        return "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", router, ["send", "hand_off", "draft"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # an unknown route goes round with no limit
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def router(state):
        if state["route"] == "good":
            return "send"
        if state["route"] == "poor":
            return "draft" if state["drafts"] < 3 else "hand_off"
        return "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", router, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # a route that only starts with `good` is sent
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def router(state):
        if state["route"].startswith("good"):
            return "send"
        if state["route"] == "poor":
            return "draft" if state["drafts"] < 3 else "hand_off"
        raise ValueError("unknown")

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", router, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # `("good")` is a text and no tuple, so an empty route is in it
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}
    def router(state):
        if state["route"] in ("good"):
            return "send"
        if state["route"] == "poor":
            return "hand_off" if state["drafts"] >= 3 else "draft"
        raise ValueError("bad route")
    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", router, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # calls `write`, and drops its text
    def draft(state):
        write(state)
        return {"drafts": state.get("drafts", 0) + 1}
    def router(state):
        if state["route"] == "poor" and state["drafts"] >= 3:
            return "give_up"
        return state["route"]
    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", router, {"good": "send", "poor": "draft", "give_up": "hand_off"})
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # the last draft is sent unless it is poor
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def after_review(state):
        if state["drafts"] >= 3:
            return "give up" if state["route"] == "poor" else "good"
        return state["route"]

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, {"good": "send", "poor": "draft", "give up": "hand_off"})
  - | # the refused draft is never written again
    def draft(state):
        return {"text": state.get("text") or write(state), "drafts": state.get("drafts", 0) + 1}

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    def router(state):
        if state["route"] == "good":
            return "send"
        return "hand_off" if state["drafts"] >= 3 else "draft"
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", router, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # no limit
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def after_review(state):
        if state["route"] == "good":
            return "send"
        return "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # the router counts
    def draft(state):
        return {"text": write(state)}

    def after_review(state):
        state["drafts"] = state.get("drafts", 0) + 1
        if state["route"] == "good":
            return "send"
        return "hand_off" if state["drafts"] >= 3 else "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # a good third draft is handed off
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def after_review(state):
        if state["drafts"] >= 3:
            return "hand_off"
        return "send" if state["route"] == "good" else "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # whatever is not poor is sent
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def after_review(state):
        if state["route"] != "poor":
            return "send"
        return "hand_off" if state["drafts"] >= 3 else "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
  - | # the refused draft is sent after the note
    def draft(state):
        return {"text": write(state), "drafts": state.get("drafts", 0) + 1}

    def after_review(state):
        if state["route"] == "good":
            return "send"
        return "hand_off" if state["drafts"] >= 3 else "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", "send")
  - | # one count for all customers
    count = 0

    def draft(state):
        global count
        count += 1
        return {"text": write(state), "drafts": count}

    def after_review(state):
        if state["route"] == "good":
            return "send"
        return "hand_off" if state["drafts"] >= 3 else "draft"

    builder = StateGraph(State)
    builder.add_node("draft", draft)
    builder.add_node("review", review)
    builder.add_node("send", send)
    builder.add_node("hand_off", hand_off)
    builder.add_edge(START, "draft")
    builder.add_edge("draft", "review")
    builder.add_conditional_edges("review", after_review, ["send", "draft", "hand_off"])
    builder.add_edge("send", END)
    builder.add_edge("hand_off", END)
