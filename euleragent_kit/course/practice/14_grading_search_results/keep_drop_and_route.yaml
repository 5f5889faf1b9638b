format: 2
kind: python
title: Keep, drop and route
points: 2
task: |
  A model has given each of `state["pages"]` a score, as in `{"title": "Refunds", "score": 0.9}`. Finish the judge
  `grade`. It leaves the state as it is, and returns an update with just these three keys:

  - `pages`: the pages that score 0.5 or more, whole and in the same order.
  - `dropped`: the titles of the others, in order. This field's merge is `append_list`.
  - `route`: `found` if some page scores 0.8 or more, `nothing` if no page is kept, and otherwise `partly`.
starter: |
  def grade(state):
      kept = state["pages"]
      return {"route": "found", "pages": kept, "dropped": state["dropped"]}
hints:
  - Build two new lists, one of pages and one of titles. Then choose the route from the pages that you kept.
  - The merge joins your `dropped` to the titles that are already in the state. If you return those too, they are there twice.
  - '`any(page["score"] >= 0.8 for page in kept)` asks whether some page is that good. It is `False` for an empty list.'
solution: |
  def grade(state):
      kept = [page for page in state["pages"] if page["score"] >= 0.5]
      dropped = [page["title"] for page in state["pages"] if page not in kept]
      if any(page["score"] >= 0.8 for page in kept):
          route = "found"
      elif kept:
          route = "partly"
      else:
          route = "nothing"
      return {"route": route, "pages": kept, "dropped": dropped}
explanation: The route says where the run goes, and `pages` says what the writer will see there. With a third route, a graph can treat weak evidence in a way of its own, such as showing it to a person.
checks:
  - call: grade
    args: [{pages: [{title: Refunds, score: 0.9}, {title: Delivery, score: 0.1}], dropped: []}]
    returns: {route: found, pages: [{title: Refunds, score: 0.9}], dropped: [Delivery]}
    unchanged: true
  - call: grade
    args: [{pages: [{title: Returns, score: 0.6}], dropped: []}]
    returns: {route: partly, pages: [{title: Returns, score: 0.6}], dropped: []}
  - call: grade
    args: [{pages: [{title: Delivery, score: 0.1}], dropped: []}]
    returns: {route: nothing, pages: [], dropped: [Delivery]}
  - call: grade
    args: [{pages: [{title: Delivery, score: 0.1}], dropped: [Gift cards]}]
    returns: {route: nothing, pages: [], dropped: [Delivery]}
    says: The merge keeps the titles that were dropped earlier, so return only the new ones.
hidden:
  - call: grade
    args: [{pages: [], dropped: []}]
    returns: {route: nothing, pages: [], dropped: []}
    says: A search may find no page at all.
  - call: grade
    args: [{searches: 1, pages: [], dropped: []}]
    returns: {route: nothing, pages: [], dropped: []}
    says: Return just the three keys. A `searches` that came back with them would be added to the total again.
  - call: grade
    args: [{pages: [{title: Refunds, score: 0.9, text: Five days.}], dropped: []}]
    returns: {route: found, pages: [{title: Refunds, score: 0.9, text: Five days.}], dropped: []}
    says: A page is kept whole, with whatever else it holds.
  - call: grade
    args: [{pages: [{title: Delivery, score: 0.1}], dropped: [Delivery]}]
    returns: {route: nothing, pages: [], dropped: [Delivery]}
    says: List each page that you drop now, even if an earlier search dropped it too.
  - call: grade
    args: [{pages: [{title: Delivery, score: 0.1}, {title: Delivery, score: 0.6}, {title: Delivery, score: 0.2}], dropped: []}]
    returns: {route: partly, pages: [{title: Delivery, score: 0.6}], dropped: [Delivery, Delivery]}
    says: Two pages may have the same title, and each is kept or dropped by its own score.
  - call: grade
    unchanged: true
    inputs:
      args:
        - pages:
            - {maybe: {title: Returns, score: {any_number: [0, 1], near: [0.5, 0.8]}}}
            - {maybe: {title: Delivery, score: {any_number: [0, 1], near: [0.5, 0.8]}}}
            - {maybe: {title: Refunds, score: {any_number: [0, 1], near: [0.5, 0.8]}}}
          dropped: {any_of: [[], [Gift cards]]}
  - call: grade
    tries: 30
    inputs:
      args:
        - pages: {any_list: {title: {any_of: [Returns, Delivery]}, score: {any_of: [0.2, 0.6, 0.9]}}, length: [4, 12]}
          dropped: []
  - call: >-
      lambda state: {
        key: type(value).__name__ for key, value in sorted(grade(state).items()) if key in ("pages", "dropped")
      }  # `returns` takes a tuple for a list
    args: [{pages: [{title: Delivery, score: 0.1}], dropped: []}]
    returns: {dropped: list, pages: list}
    says: A field of the type `list` takes only a list. These are the types of what `grade` returns.
right:
  - |
    def grade(state):
        update = {"route": "nothing", "pages": [], "dropped": []}
        for page in state["pages"]:
            if page["score"] < 0.5:
                update["dropped"].append(page["title"])
            else:
                update["pages"].append(page)
        if update["pages"]:
            update["route"] = "found" if max(p["score"] for p in update["pages"]) >= 0.8 else "partly"
        return update
  - |
    def grade(state):
        best = max((page["score"] for page in state["pages"]), default=0)
        return dict(
            dropped=[page["title"] for page in state["pages"] if page["score"] < 0.5],
            pages=list(filter(lambda page: page["score"] >= 0.5, state["pages"])),
            route="nothing" if best < 0.5 else "partly" if best < 0.8 else "found",
        )
wrong:
  - | # keeps three pages at most
    def grade(state):
        kept = [p for p in state["pages"] if p["score"] >= 0.5]
        dropped = [p["title"] for p in state["pages"] if p["score"] < 0.5]
        route = "found" if any(p["score"] >= 0.8 for p in kept) else "partly" if kept else "nothing"
        return {"route": route, "pages": kept[:3], "dropped": dropped}
  - | # a run would fail, as `append_list` takes no tuple
    def grade(state):
        kept = [page for page in state["pages"] if page["score"] >= 0.5]
        dropped = tuple(page["title"] for page in state["pages"] if page["score"] < 0.5)
        best = max((page["score"] for page in kept), default=0)
        route = "found" if best >= 0.8 else "partly" if kept else "nothing"
        return {"route": route, "pages": kept, "dropped": dropped}
  - | # lists a title once, though two pages have it
    def grade(state):
        pages = state["pages"]
        kept = [p for p in pages if p["score"] >= 0.5]
        dropped = [p["title"] for p in pages if p["score"] < 0.5]
        route = "found" if any(p["score"] >= 0.8 for p in kept) else "partly" if kept else "nothing"
        return {"route": route, "pages": kept, "dropped": list(dict.fromkeys(dropped))}
  - | # returns the whole state
    def grade(state):
        kept = [p for p in state["pages"] if p["score"] >= 0.5]
        route = "found" if any(p["score"] >= 0.8 for p in kept) else "partly" if kept else "nothing"
        return {**state, "route": route, "pages": kept, "dropped": [p["title"] for p in state["pages"] if p not in kept]}
  - | # keeps only a page's title and score
    def grade(state):
        kept = [{"title": p["title"], "score": p["score"]} for p in state["pages"] if p["score"] >= 0.5]
        route = "found" if any(p["score"] >= 0.8 for p in kept) else "partly" if kept else "nothing"
        return {"route": route, "pages": kept, "dropped": [p["title"] for p in state["pages"] if p["score"] < 0.5]}
  - | # returns the old titles too
    def grade(state):
        kept = [p for p in state["pages"] if p["score"] >= 0.5]
        dropped = state["dropped"] + [p["title"] for p in state["pages"] if p not in kept]
        route = "found" if any(p["score"] >= 0.8 for p in kept) else "partly" if kept else "nothing"
        return {"route": route, "pages": kept, "dropped": dropped}
  - | # every kept page must be strong
    def grade(state):
        kept = [p for p in state["pages"] if p["score"] >= 0.5]
        route = "nothing" if not kept else "found" if all(p["score"] >= 0.8 for p in kept) else "partly"
        return {"route": route, "pages": kept, "dropped": [p["title"] for p in state["pages"] if p not in kept]}
  - | # looks only at the first
    def grade(state):
        kept = [p for p in state["pages"] if p["score"] >= 0.5]
        route = "nothing" if not kept else "found" if kept[0]["score"] >= 0.8 else "partly"
        return {"route": route, "pages": kept, "dropped": [p["title"] for p in state["pages"] if p not in kept]}
  - | # fails when the search finds nothing
    def grade(state):
        kept = [p for p in state["pages"] if p["score"] >= 0.5]
        best = max(p["score"] for p in state["pages"])
        route = "found" if best >= 0.8 else "partly" if kept else "nothing"
        return {"route": route, "pages": kept, "dropped": [p["title"] for p in state["pages"] if p not in kept]}
  - | # changes the state
    def grade(state):
        dropped = [p["title"] for p in state["pages"] if p["score"] < 0.5]
        kept = state["pages"] = [p for p in state["pages"] if p["score"] >= 0.5]
        route = "found" if any(p["score"] >= 0.8 for p in kept) else "partly" if kept else "nothing"
        return {"route": route, "pages": kept, "dropped": dropped}
  - | # leaves out a title that was dropped before
    def grade(state):
        pages = state["pages"]
        kept = [p for p in pages if p["score"] >= 0.5]
        dropped = [p["title"] for p in pages if p["score"] < 0.5 and p["title"] not in state["dropped"]]
        route = "found" if any(p["score"] >= 0.8 for p in kept) else "partly" if kept else "nothing"
        return {"route": route, "pages": kept, "dropped": dropped}
