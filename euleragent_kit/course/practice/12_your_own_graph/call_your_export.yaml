format: 2
kind: python
title: Call your export
task: |
  The shop's website calls `reply_to(message)`, and shows the customer whatever it returns. Finish it.

  A run that finalizes gives its text. One that ends `exhausted` gives `HAND_OFF`, and one that ends `failed` gives
  `TRY_LATER`. Any other exception is a bug in the website, so let it through. `app`, `RunStopped` and the two texts are ready to use.
given: |
  from euleragent_kit import RunStopped, load, to_langgraph
  from euleragent_kit.course import story

  HAND_OFF = "A person from our support team will write to you today."
  TRY_LATER = "Something went wrong on our side. Please try again later."

  def draft(state):
      if "storm" in state["text"]:
          raise TimeoutError("The model did not answer.")
      return story.draft(state)

  DESIGN = """
  nodes:
    - {id: draft, kind: llm}
    - {id: evaluate, kind: judge, judge: {route_values: [finalize, revise], max_iterations: 3}}
    - {id: revise, kind: llm}
  edges:
    - {from: draft, to: evaluate}
    - {from: evaluate, to: finalize, when: judge.route == finalize}
    - {from: evaluate, to: revise, when: judge.route == revise}
    - {from: revise, to: evaluate}
  """
  nodes = {"draft": draft, "evaluate": story.evaluate, "revise": story.revise}
  app = to_langgraph(load(text=DESIGN), nodes=nodes)  # it behaves like build(nodes) from flow.py

  def with_a_bug(error):
      """For the checks: `reply_to`, on a day when any use of `app` raises this error."""
      class Broken:
          def __getattr__(self, name):
              raise error("A bug in the website.")

      global app
      app = Broken()
      return reply_to
starter: |
  def reply_to(message):
      return app.invoke({"text": message})["text"]
hints:
  - A run that does not finalize raises an exception. Catch just that one.
  - After `except RunStopped as stop:`, the outcome is in `stop.outcome`.
solution: |
  def reply_to(message):
      try:
          return app.invoke({"text": message})["text"]
      except RunStopped as stop:
          return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
explanation: The refused draft is still there for your logs, in the exception's `state["text"]`. Because a stopped run raises, it cannot reach a customer by accident.
checks:
  - call: reply_to
    args: ['Where is order A-1042?']
    returns: We are sorry for the wait. Order A-1042 has left our warehouse. It will arrive on 14 January.
  - call: reply_to
    args: ['Where is order A-2077?']
    returns: A person from our support team will write to you today.
  - call: reply_to
    args: ['Did the storm delay order A-1042?']
    returns: Something went wrong on our side. Please try again later.
hidden:
  - call: reply_to
    args: ['Where is order A-1042?']
    script: {draft: [null]}
    returns: Something went wrong on our side. Please try again later.
    says: Here `draft` fails in another way. Go by the outcome.
  - call: reply_to
    args: ['Where is order A-1042?']
    script: {story.revise: [null]}
    returns: Something went wrong on our side. Please try again later.
    says: Here a later node fails. Go by the outcome.
  - call: reply_to
    args: ['Where is order A-1042?']
    script: {story.evaluate: [finalize, revise]}
    returns: Order A-1042 has left our warehouse.
    says: A second run may end in another way. Run `app` once, and go by that run.
  - call: reply_to
    args: ['Where is order A-1042?']
    script: {story.evaluate: [revise, revise, revise, finalize]}
    returns: A person from our support team will write to you today.
    says: A second run may end in another way. Run `app` once, and go by that run.
  - call: reply_to
    args: ['Where is order A-1042?']
    script: {draft: [null, Order A-1042 has left our warehouse.]}
    returns: Something went wrong on our side. Please try again later.
    says: A second run may end in another way. Run `app` once, and go by that run.
  # These break `app` for good, so they come last.
  - {call: with_a_bug(ValueError), args: [Hello], raises: ValueError, says: Let every other exception through.}
  - {call: with_a_bug(KeyError), args: [Hello], raises: KeyError, says: Let every other exception through.}
  - {call: with_a_bug(TypeError), args: [Hello], raises: TypeError, says: Let every other exception through.}
  - {call: with_a_bug(RuntimeError), args: [Hello], raises: RuntimeError, says: Let every other exception through.}
  - call: with_a_bug(RunStopped.__base__)
    args: [Hello]
    raises: KitError
    says: Not every `KitError` is a `RunStopped`. Let the others through.
  - call: with_a_bug(TimeoutError)
    args: [Hello]
    raises: TimeoutError
    says: A node's timeout reaches you as `RunStopped`, so this one is the website's own. Let it through.
  - call: >-
      lambda exception_name, known=vars(__import__("builtins")) | vars(__import__("langgraph.errors").errors):
      with_a_bug(known[exception_name])("Hello")
    inputs:
      args:
        - any_of: [
            AssertionError, AttributeError, ConnectionRefusedError, ConnectionResetError, EOFError, FileNotFoundError,
            GraphRecursionError, IndexError, InvalidUpdateError, MemoryError, ModuleNotFoundError, NotImplementedError,
            OverflowError, PermissionError, StopIteration, SyntaxError, UnboundLocalError, UnicodeError, ZeroDivisionError,
          ]
    raises: Exception
    says: Here `app` raises another sort of exception. Catch only `RunStopped`, and let every other through.
right:
  - | # tidies the message first
    def reply_to(message):
        try:
            return app.invoke({"text": message.strip()})["text"]
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
  - |
    def reply_to(message):
        try:
            state = app.invoke({"text": message})
        except RunStopped as stopped:
            return {"exhausted": HAND_OFF, "failed": TRY_LATER}[stopped.outcome]
        return state["text"]
wrong:
  - | # a lost connection is hidden
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
        except ConnectionError:
            return TRY_LATER
  - | # LangGraph's own limit is taken for `exhausted`
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
        except RecursionError:
            return HAND_OFF
  - | # a slip in the code is hidden
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
        except AttributeError:
            return TRY_LATER
  - | # a failed run is tried again
    def reply_to(message):
        for attempt in range(2):
            try:
                return app.invoke({"text": message})["text"]
            except RunStopped as stop:
                if stop.outcome == "exhausted":
                    return HAND_OFF
        return TRY_LATER
  - | # one run for the outcome, and another for the text
    def reply_to(message):
        try:
            app.invoke({"text": message})
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
        return app.invoke({"text": message})["text"]
  - | # every error of the kit's is hidden
    from euleragent_kit import KitError

    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
        except KitError:
            return TRY_LATER
  - | # it also catches what `draft` raises
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            if stop.outcome == "exhausted":
                return HAND_OFF
            return TRY_LATER
        except TimeoutError:
            return TRY_LATER
  - | # one sort of bug is hidden
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
        except ValueError:
            return TRY_LATER
  - | # it goes by how far the run got
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if len(stop.path) > 1 else TRY_LATER
  - | # the refused draft is sent
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return stop.state["text"] if stop.outcome == "exhausted" else TRY_LATER
  - | # every exception is hidden
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
        except Exception:
            return TRY_LATER
  - |
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF
  - | # it goes by the message
    def reply_to(message):
        try:
            return app.invoke({"text": message})["text"]
        except RunStopped as stop:
            return HAND_OFF if "storm" not in message else TRY_LATER
  - | # the whole state is returned
    def reply_to(message):
        try:
            return app.invoke({"text": message})
        except RunStopped as stop:
            return HAND_OFF if stop.outcome == "exhausted" else TRY_LATER
