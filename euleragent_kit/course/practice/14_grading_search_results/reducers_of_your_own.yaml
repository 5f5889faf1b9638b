format: 2
kind: python
title: Reducers of your own
points: 2
task: |
  `build(State)` makes a graph that searches three times. Each search returns its query as `question`, the titles that it
  found as both `pages` and `seen`, and `1` as `searches`. Give `State` its reducers, so that at the end:

  - `question` is the first one written, and `pages` is what the last search found;
  - `searches` is the number of searches;
  - `seen` has each title that was found, once, in the order in which they first came. (One search never repeats a title.)
given: |
  import operator
  from typing import Annotated, TypedDict
  from langgraph.graph import START, StateGraph

  def search_result(query, titles):
      return {"question": query, "pages": titles, "seen": titles, "searches": 1}

  def search_1(state): return search_result("Can I send it back?", ["Returns", "Delivery"])
  def search_2(state): return search_result("return", ["Refunds", "Returns"])
  def search_3(state): return search_result("refund", ["Refunds"])

  def build(schema):
      return StateGraph(schema).add_sequence([search_1, search_2, search_3]).add_edge(START, "search_1")
starter: |
  class State(TypedDict, total=False):
      question: str
      pages: list[str]
      seen: list[str]
      searches: int
hints:
  - Three of the four keys need a reducer, attached with `Annotated[type, reducer]`. A key without one keeps the last value.
  - A reducer takes `(old, new)` and returns the value to keep. At first, `old` is `""`, `0` or `[]`. Define yours above the class.
  - '`operator.add` would put "Returns" in `seen` twice. Return `old` plus those titles of `new` that are not in `old`.'
solution: |
  def keep_first(old, new):
      return old or new

  def add_new(old, new):
      return old + [title for title in new if title not in old]

  class State(TypedDict, total=False):
      question: Annotated[str, keep_first]
      pages: list[str]
      seen: Annotated[list[str], add_new]
      searches: Annotated[int, operator.add]
explanation: No node had to change, and none has to read the state. The kit has five merges, but in LangGraph any function of the old and the new value can be a reducer.
equivalent: {False becomes True: A StateGraph does not read `total`.}
checks:
  - {invoke: build(State), input: {}, returns: {question: 'Can I send it back?', pages: [Refunds]}}
  - {invoke: build(State), input: {}, returns: {searches: 3, seen: [Returns, Delivery, Refunds]}}
hidden:
  - invoke: build(State)
    input: {}
    script: {search_3: [{pages: []}]}
    returns: {pages: []}
    says: Here the last search finds nothing, so no page is left.
  - invoke: build(State)
    input: {}
    script:
      search_1: [{question: 'A lid?', pages: [Guarantee], seen: [Guarantee], searches: 1}]
      search_2: [{question: spare parts, pages: [Returns, Delivery], seen: [Returns, Delivery], searches: 1}]
      search_3: [{question: lid, pages: [], seen: [], searches: 1}]
    returns: {question: 'A lid?', pages: [], seen: [Guarantee, Returns, Delivery], searches: 3}
  - invoke: build(State)
    input: {}
    script:
      search_3: [{question: post, pages: [Guarantee, Delivery], seen: [Guarantee, Delivery], searches: 1}]
    returns: {pages: [Guarantee, Delivery], seen: [Returns, Delivery, Refunds, Guarantee]}
  - invoke: build(State)
    input: {}
    script: {search_3: [{}]}
    returns: {searches: 2}
    says: Here only two searches are made.
  - invoke: build(State)
    input: {}
    script: {search_1: [{question: where is my refund}]}
    returns: {question: where is my refund}
right:
  - | # short names, which the given code must leave free
    def first(old, new):
        return old or new

    def update(old, new):
        return old + [title for title in new if title not in old]

    class State(TypedDict, total=False):
        question: Annotated[str, first]
        pages: list[str]
        seen: Annotated[list[str], update]
        searches: Annotated[int, operator.add]
  - | # with lambdas
    class State(TypedDict, total=False):
        question: Annotated[str, lambda old, new: old if old else new]
        pages: list[str]
        seen: Annotated[list, lambda old, new: list(dict.fromkeys(old + new))]
        searches: Annotated[int, lambda old, new: old + new]
  - | # with a loop, and a reducer that replaces
    def keep_first(old, new):
        return old or new

    def add_new(old, new):
        titles = list(old)
        for title in new:
            if title not in titles:
                titles.append(title)
        return titles

    class State(TypedDict, total=False):
        question: Annotated[str, keep_first]
        pages: Annotated[list[str], lambda old, new: new]
        seen: Annotated[list[str], add_new]
        searches: Annotated[int, operator.add]
wrong:
  - | # keeps the question that sorts first
    def kf(old,new): return min(old,new) if old else new
    def un(old,new): return old+[t for t in new if t not in old]
    class State(TypedDict, total=False):
        question: Annotated[str,kf]
        pages: list[str]
        seen: Annotated[list[str],un]
        searches: Annotated[int,operator.add]
  - | # always three searches
    def keep(old, new): return old or new

    def union(old, new): return old + [t for t in new if t not in old]

    class State(TypedDict, total=False):
        question: Annotated[str, keep]
        pages: list[str]
        seen: Annotated[list[str], union]
        searches: Annotated[int, lambda a, b: 3]
  - | # repeats titles
    def keep_first(old, new):
        return old or new

    class State(TypedDict, total=False):
        question: Annotated[str, keep_first]
        pages: list[str]
        seen: Annotated[list[str], operator.add]
        searches: Annotated[int, operator.add]
  - | # loses the order
    def keep_first(old, new):
        return old or new

    class State(TypedDict, total=False):
        question: Annotated[str, keep_first]
        pages: list[str]
        seen: Annotated[list[str], lambda old, new: sorted(set(old + new))]
        searches: Annotated[int, operator.add]
  - | # keeps the empty text that the key starts with
    def add_new(old, new):
        return old + [title for title in new if title not in old]

    class State(TypedDict, total=False):
        question: Annotated[str, lambda old, new: old]
        pages: list[str]
        seen: Annotated[list[str], add_new]
        searches: Annotated[int, operator.add]
  - | # collects the pages too
    def keep_first(old, new):
        return old or new

    def add_new(old, new):
        return old + [title for title in new if title not in old]

    class State(TypedDict, total=False):
        question: Annotated[str, keep_first]
        pages: Annotated[list[str], add_new]
        seen: Annotated[list[str], add_new]
        searches: Annotated[int, operator.add]
  - | # keeps old pages when a search finds none
    def keep_first(old, new):
        return old or new

    def add_new(old, new):
        return old + [title for title in new if title not in old]

    class State(TypedDict, total=False):
        question: Annotated[str, keep_first]
        pages: Annotated[list[str], lambda old, new: new or old]
        seen: Annotated[list[str], add_new]
        searches: Annotated[int, operator.add]
