"""The lint's English wording. Each message says what is wrong, what a run would do, and what to type."""

REFUSED = "LangGraph refuses it at `compile()`."
NO_NODE = "This wiring of `{source}` names `{node}`, which is not a node."
RETURNS_NO_NODE = "`{function}` may send the run to `{label}`, which is not a node."
SILENT = "LangGraph only logs a line: the run stops there, as if all were well."
UNMAPPED = "The router `{function}` may return `{label}`, but its path map has only: `{labels}`."
KEY_ERROR = "The graph compiles, then raises `KeyError` in the first run that takes this route."
WRITES = "The node `{node}` returns the key `{key}`, which `{schema}` does not declare."
DROPPED = "LangGraph drops it in silence, so no later node sees it."
READS = "The router `{function}` reads the key `{key}`, which `{schema}` does not declare."
ABSENT = "It is never there: the router raises an error, or always takes its default."
DECLARE = "Add a line `{key}: ...` to `{schema}`."
CLASH = "A key with no reducer takes one value a step, so the run raises `InvalidUpdateError`."
COST = "the recursion limit of {steps} steps: about {rounds} rounds, each with its model calls."
IN_A_RUN = "A return value that leads nowhere would show only in a run."
ADD_HINT = 'List what it may return in a hint, as in `-> Literal["revise", "__end__"]`.'
ADD_LIMIT = 'Return `{{"rounds": state.get("rounds", 0) + 1}}` from `{node}`, declare `rounds` in the state, and leave the loop `if state["rounds"] >= 3`.'

MESSAGES = {
    "MISSING_START": ("No edge leaves START, so the graph has no first node.", REFUSED, "Add `add_edge(START, \"{node}\")`."),
    "UNKNOWN_NODE/lint": (NO_NODE, REFUSED, "Add it with `add_node`, or use one that is there: {nodes}."),
    "UNKNOWN_NODE/lint_typo": (NO_NODE, REFUSED, "Did you mean `{near}`?"),
    "UNKNOWN_NODE/lint_constant": (
        "This wiring has the text \"{node}\", which is not a node.", REFUSED,
        "Import `{constant}` from `langgraph.graph`, and write it without quotes.",
    ),
    "UNKNOWN_NODE/returned": (RETURNS_NO_NODE, SILENT, "Add it with `add_node`, or use one that is there: {nodes}."),
    "UNKNOWN_NODE/returned_typo": (RETURNS_NO_NODE, SILENT, "Did you mean `{near}`?"),
    "UNKNOWN_NODE/returned_constant": (RETURNS_NO_NODE, SILENT, "Import `END` from `langgraph.graph`, and write it without quotes."),
    "UNKNOWN_NODE/returned_finish": (RETURNS_NO_NODE, SILENT, "Turn it into `END` first, as in `END if choice == {label} else choice`."),
    "UNKNOWN_NODE/returned_function": (
        "`{function}` may return the function `{label}`, and not a name.", "The run raises an error there or stops in silence.",
        "Return the node's name or its path-map key, in quotes, as in `\"{label}\"`.",
    ),
    "UNKNOWN_NODE/returned_map": (
        RETURNS_NO_NODE, SILENT, "Use a node's name, or give `add_conditional_edges` a path map: `{{{label}: ...}}`.",
    ),
    "UNKNOWN_NODE/returned_enum": (RETURNS_NO_NODE, SILENT, "Write `{label}.value`, and check that it is one of: {nodes}."),
    "UNKNOWN_NODE/returned_send": (
        "`{function}` may make a `Send` to END, which is not a node.", "The run raises an error there.", "Write `END` alone, with no `Send`.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint": (UNMAPPED, KEY_ERROR, "Add `{label}: {target}` to the path map."),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_typo": (UNMAPPED, KEY_ERROR, "Did you mean `{near}`? Spell it alike in the router and the map."),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_target": (
        UNMAPPED, KEY_ERROR, "Return `{near}`. A router returns a key of its path map, and not the node that the key leads to.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_joined": (
        UNMAPPED, KEY_ERROR,
        "Make the path-map key `{near}` just `{label}`. Python joins two strings that stand side by side, so look for a stray one or a missing comma.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_hint": (
        "The router `{function}` may return `{label}`, but its hint and path map have only: `{labels}`.", KEY_ERROR,
        "Add `{label}` to the `Literal`, and to the path map if you pass one. If you pass none, the hint is the map.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_update": (
        "The router `{function}` may return a dict or a `Command`, as a node would.",
        "A router only names a route, so the run raises an error there or stops in silence.",
        "Return a path-map key or a node's name. Make the change to the state in the node `{source}`.",
    ),
    "NODE_RETURNS_LABEL": (
        "The node `{node}` may return `{label}`, as a router would.",
        "A node returns an update to the state, so the run raises an error there.",
        "If `{function}` is a router, pass it to `add_conditional_edges` and not to `add_node`. If not, return a dict: `{{\"key\": {label}}}`.",
    ),
    "AMBIGUOUS_EDGE_CONDITION/lint": (
        "`{source}` has the router `{function}`, and also a plain edge to `{node}`.",
        "Both fire: the run goes to `{node}` whatever the router returns.",
        "Remove that `add_edge`, unless you want both to run.",
    ),
    "UNREACHABLE_NODE/lint": (
        "No edge leads from START to `{node}`.", "The graph compiles, but this node never runs.", "Add an edge to it, or remove it.",
    ),
    "ROUTER_RETURNS_NONE": (
        "The router `{function}` may return `None`, as a function does when it reaches its end with no `return`.",
        "A run that gets there raises an error.",
        "End it with a `return` of the route to take when no test holds.",
    ),
    "ROUTER_WRITES_STATE": (
        "The router `{function}` assigns to `{key}` in the state.",
        "A router is given a copy, so the change is lost. A counter that is kept here never goes up.",
        "Return `{{\"{key}\": ...}}` from a node, and only read it here.",
    ),
    "HINT_MISMATCH/lacks": (
        "`{function}` may choose `{label}`, which its hint does not list.",
        "The run goes there, but whoever trusts the hint is misled.", "Add `{label}` to the `Literal`.",
    ),
    "HINT_MISMATCH/extra": (
        "The hint of `{function}` lists `{label}`, which its body never chooses.",
        "No run takes that route.", "Add the `return` that is missing, or take it out of the `Literal`.",
    ),
    "UNDECLARED_KEY/written": (WRITES, DROPPED, DECLARE),
    "UNDECLARED_KEY/written_typo": (WRITES, DROPPED, "Did you mean `{near}`?"),
    "UNDECLARED_KEY/read": (READS, ABSENT, "Add a line `{key}: ...` to `{schema}`, and return it from a node."),
    "UNDECLARED_KEY/read_typo": (READS, ABSENT, "Did you mean `{near}`?"),
    "UNDECLARED_KEY/read_schema": (
        "The router `{function}` reads the key `{key}`, but it is given only the keys of `{schema}`.", ABSENT,
        "Give its parameter a hint, as in `state: State`, that names a class which declares `{key}`.",
    ),
    "UNDECLARED_KEY/passed": (
        READS, "It sees the key only at the moment that `{source}` returns it, and not at all once its parameter has a hint.", DECLARE,
    ),
    "FAILS_OPEN/lint": (
        "If `{key}` is missing, the router `{function}` takes it as `{label}`, which is the route that finishes.",
        "When the judge writes nothing, or misspells the key, the work passes unjudged.",
        "Write `state[\"{key}\"]`, so that a missing verdict is an error.",
    ),
    "STALE_VERDICT": (
        "Here `{source}` returns without writing `{key}`, which its router reads. `{other}` writes that key earlier.",
        "The router then follows the old verdict of `{other}`, as if `{source}` had given it.",
        "Return a value for `{key}` here too, and give each judge a key of its own.",
    ),
    "PARALLEL_WRITE": (
        "`{other}` and `{node}` run in the same step, and both write `{key}`.", CLASH,
        "Give each a key of its own, or declare `{key}: Annotated[list, operator.add]` and return lists.",
    ),
    "PARALLEL_WRITE/whole": (
        "`{other}` and `{node}` run in the same step. `{node}` returns the whole state, so both write `{key}`.", CLASH,
        "Return only the keys that the node changes.",
    ),
    "PARALLEL_WRITE/subgraph": (
        "The subgraph `{node}` may run in the same step as `{other}`, and returns its whole state, so both write `{key}`.", CLASH,
        "Build it with `StateGraph(..., output_schema=...)`, and a schema of only the keys that it changes.",
    ),
    "PARALLEL_WRITE/sent": (
        "`Send` may run `{node}` several times in one step, and each writes `{key}`.", CLASH,
        "Declare `{key}: Annotated[list, operator.add]`, and return a list.",
    ),
    "UNBOUNDED_CYCLE/no_way_out": (
        "The loop {loop} has no way out.", "A run that enters it goes round until it fails at " + COST,
        "Give one of its nodes a router that can return `END`, in place of a plain edge.",
    ),
    "UNBOUNDED_CYCLE/lint": (
        "The loop {loop} has no limit: no router on it reads anything that a node on it counts up.",
        "If the answer never changes, a run goes round until it fails at " + COST, ADD_LIMIT,
    ),
    "NOT_CHECKED/loop": (
        "Whether the loop {loop} has a limit is not checked: some of its code cannot be read.",
        "If it has none, a run may go round until it fails at " + COST, ADD_LIMIT,
    ),
    "NOT_CHECKED/router": ("What the router `{function}` returns here is not checked: only a run can tell.", IN_A_RUN, ADD_HINT),
    "NOT_CHECKED/source": ("What the router `{function}` returns is not checked: its source cannot be read.", IN_A_RUN, ADD_HINT),
    "NOT_CHECKED/label": (
        "Whether `{function}` ever chooses `{label}` after `{source}` is not checked. That choice leads nowhere.",
        "If it does, the run raises an error or stops in silence.",
        "If it can happen, give it a route or correct its spelling. `ek.trace` shows the routes that real inputs take.",
    ),
    "NOT_CHECKED/send": (
        "Where the router `{function}` leads is not checked: only a run can tell what it sends.",
        "A `Send` to a node that is not there would show only in a run.", "Cover it with a test that uses `ek.trace`.",
    ),
    "NOT_CHECKED/command": (
        "Where `{source}` leads is not checked: it may return a `Command`, and declares no destinations.",
        "A `goto` that leads nowhere would show only in a run.",
        "If it ends the run, add an edge to END. If it jumps, give it a hint: `-> Command[Literal[\"revise\"]]`.",
    ),
    "NOT_CHECKED/subgraph": (
        "The graph that `{source}` builds as it runs is not checked.", "A fault in that graph would show only in a run.",
        "Build and compile it once, outside the node, or lint it by itself.",
    ),
}  # fmt: skip
