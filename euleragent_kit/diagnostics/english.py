"""The English wording. Each message says what is wrong, what a run would do, and what to type."""

from euleragent_kit.diagnostics import lint_english

UNREADABLE = "Nothing can be checked or run until the file can be read."
IGNORED = "It would have no effect, so a run would not do what you wrote."
GUESS = "A run would have to guess what you meant."
SKIPPED = "Skipping the rule might pass work that it was written to stop."
NOWHERE = "A run that took this edge would have nowhere to go."
NEVER_TAKEN = "No run would ever take this edge."
ENDLESS = "A run could go round for ever, paying for model calls each time."
TOO_BIG = "Reading it could use up this machine's time or memory."
NOT_COVERED = "`{key}` is part of the published format, but this kit covers judge routing only."
STUCK = "When the judge picks `{route}`, the run would have nowhere to go."

VALUES = {
    "text": (
        "`{key}` needs text, but I found {value}.",
        "Give one value: several need an edge or a rule each. If the brackets are part of the text, put it in quotes.",
    ),
    "whole": ("`{key}` needs a whole number, but I found `{value}`.", "Write it in digits, as in `{key}: 3`."),
    "number": ("`{key}` needs a number, but I found `{value}`.", "Write it with a point, as in `{key}: 0.8`."),
    "bool": ("`{key}` needs true or false, but I found `{value}`.", "Write `{key}: true` or `{key}: false`."),
    "list": (
        "`{key}` needs a list, but I found `{value}`.",
        "Write it as `{example}`, or start each item's line with `- `.",
    ),
    "mapping": (
        "I expected fields under `{key}`, but I found `{value}`.",
        "Write them as in `{example}`, with a space after each colon.",
    ),
    "low": ("`{key}` is {value}, which is too low.", "Make it {bound} or more."),
    "high": ("`{key}` is {value}, which is too high.", "Make it {bound} or less."),
    "empty": ("`{key}` is empty.", "Give it a value, as in `{example}`, or remove it if it is optional."),
    "no_choice": ("`{key}` is empty.", "Write one of these after it: {options}."),
    "other": ("`{key}` cannot be `{value}`: {bound}.", "Change the value."),
}

MESSAGES = {
    **{f"INVALID_VALUE/{name}": (message, GUESS, advice) for name, (message, advice) in VALUES.items()},
    **{f"INVALID_RULE/{name}": (message, SKIPPED, advice) for name, (message, advice) in VALUES.items()},
    "YAML_SYNTAX_ERROR/tab": (
        "This line is indented with a tab.", UNREADABLE,
        "YAML indents with spaces only. Replace each tab with two spaces.",
    ),
    "YAML_SYNTAX_ERROR/no_break": (
        "This is a no-break space. It looks like a space, but YAML reads it as a letter.", UNREADABLE,
        "They come with text pasted from a web page or a document. Replace each one with an ordinary space.",
    ),
    "YAML_SYNTAX_ERROR/curly": (
        "These are curly quotes, as a word processor types them.",
        "YAML would read them as part of the text, which would then never match.",
        "Replace them with straight quotes: \" or '.",
    ),
    "YAML_SYNTAX_ERROR/fence": (
        "This line is a Markdown code fence, not YAML.", UNREADABLE,
        "Delete the fence lines at the top and the bottom, and keep what is between them.",
    ),
    "YAML_SYNTAX_ERROR/encoding": (
        "This file is not in the UTF-8 encoding, or is not a text file.", UNREADABLE,
        "Open it in your editor, and save it again with the encoding set to UTF-8.",
    ),
    "YAML_SYNTAX_ERROR/control": (
        "There is an invisible control character here ({code}).", UNREADABLE,
        "Delete it, or type the line again.",
    ),
    "YAML_SYNTAX_ERROR/escape": (
        "Inside double quotes a backslash starts an escape, and YAML does not know this one.", UNREADABLE,
        "Use single quotes, which keep backslashes as they are: '\\d+'.",
    ),
    "YAML_SYNTAX_ERROR/open_quote": ("This quote is never closed.", UNREADABLE, "Add the same quote where the text ends."),
    "YAML_SYNTAX_ERROR/open_bracket": (
        "I lost track inside this `{opener}`: I expected a comma or `{closer}`.", UNREADABLE,
        "Close it with `{closer}`, and put a comma between its items. A pattern, or text that holds a bracket or `: `, needs single quotes.",
    ),
    "YAML_SYNTAX_ERROR/colon": (
        "I did not expect a colon here.", UNREADABLE,
        "If it is part of a text, put the text in quotes. If this is a new field, line it up with its neighbours, "
        "and check that the line above has its own `: `.",
    ),
    "YAML_SYNTAX_ERROR/dash": ("This dash has no space after it.", UNREADABLE, "Start each item of a list with `- `."),
    "YAML_SYNTAX_ERROR/no_colon": (
        "I expected `name: value` on this line.", UNREADABLE,
        "Put a colon and a space after the field's name.",
    ),
    "YAML_SYNTAX_ERROR/indent": (
        "This line does not line up with the lines above it.", UNREADABLE,
        "Give the fields of one item the same indentation, and put each `-` of a list in the same column.",
    ),
    "YAML_SYNTAX_ERROR/documents": (
        "A second YAML document starts here.", IGNORED,
        "Remove the `---` line above, or move this part to a file of its own.",
    ),
    "YAML_SYNTAX_ERROR/key": (
        "A list or a mapping stands here as a field's name.", UNREADABLE,
        "If this is text, put it in quotes. If not, look for a doubled bracket.",
    ),
    "YAML_SYNTAX_ERROR/tag": (
        "A value that starts with `!` is a YAML tag, and this format has none.", UNREADABLE,
        "Remove the tag, or put the text in quotes.",
    ),
    "YAML_SYNTAX_ERROR/alias": (
        "`*{name}` is an alias, but there is no anchor `&{name}` above it.", UNREADABLE,
        "Define the anchor first. If this is text, put it in quotes.",
    ),
    "YAML_SYNTAX_ERROR/anchor_twice": ("The anchor `&{name}` is defined twice.", GUESS, "Rename one of them."),
    "YAML_SYNTAX_ERROR/merge": ("`<<` can only merge mappings.", UNREADABLE, "Write `<<: *name`, with `&name` on a mapping."),
    "YAML_SYNTAX_ERROR/other": (
        "I cannot read the YAML here: {problem}.", UNREADABLE,
        "Check this line's indentation. Text that starts with a symbol, or goes on after a quote, needs quotes round it all.",
    ),
    "LIMIT_EXCEEDED/size": (
        "This file is over 5 MB, with its aliases written out.", TOO_BIG,
        "Check that it is the right file. If it is, split it, or shorten its texts.",
    ),
    "LIMIT_EXCEEDED/nesting": ("This is nested over 50 levels deep.", TOO_BIG, "Look for brackets that are never closed."),
    "LIMIT_EXCEEDED/values": (
        "This file holds over 1,000,000 values, with its aliases written out.", TOO_BIG,
        "Split it, or remove aliases that repeat other aliases.",
    ),
    "LIMIT_EXCEEDED/self_alias": (
        "The alias `*{name}` is inside its own anchor, so it has no end.", TOO_BIG,
        "Remove the alias. A loop in a graph is made with edges.",
    ),
    "DUPLICATE_KEY": (
        "`{key}` is given twice here.", "One of the two values would be lost without a word.",
        "Delete one of them.",
    ),
    "DUPLICATE_KEY/dash": (
        "`{key}` is given twice in one item of this list.", "Two items would be read as one.",
        "Put `- ` before this line to start a new item, or delete the line.",
    ),
    "UNKNOWN_FIELD": ("I do not know the field `{key}`.", IGNORED, "Remove it. The fields here are: {fields}."),
    "UNKNOWN_FIELD/typo": ("I do not know the field `{key}`.", IGNORED, "Did you mean `{near}`?"),
    "UNKNOWN_FIELD/glued": ("I read `{key}` as one word.", IGNORED, "Put a space after the colon: `{near}`."),
    "UNKNOWN_FIELD/comma": (
        "I read `{key}` as a field with no value.", IGNORED,
        "Inside `{{ }}` a comma starts a new field, so put text that has commas in quotes. The fields here are: {fields}.",
    ),
    "UNKNOWN_FIELD/values": (
        "I read `{key}` as a field with no value.", IGNORED,
        "Inside `{{ }}` a comma starts a new field. Write several values as `one_of: [a, b]`, or one that has commas in quotes.",
    ),
    "UNKNOWN_FIELD/inside": ("`{key}` does not belong at this level.", IGNORED, "Move it inside `{home}:`."),
    "UNKNOWN_FIELD/outside": ("`{key}` does not belong inside `{home}`.", IGNORED, "Move it out, next to `{home}:`."),
    "UNKNOWN_FIELD/kind": (
        "`{node}` is of kind `{kind}`, which has no field `{key}`.", IGNORED,
        "Remove `{key}`, or make the node `kind: {owner}`.",
    ),
    "UNKNOWN_FIELD/judge_limit": (
        "A judge takes no `{key}` here.", "It would limit nothing.",
        "A judge's limit goes inside `judge:`, beside `route_values`. Write `max_iterations: {value}` there.",
    ),
    "UNSUPPORTED_FEATURE/parallel": (
        NOT_COVERED, IGNORED,
        "Remove `{key}`, and put those nodes in a row. For work that must overlap, use one node whose async function awaits it all.",
    ),
    "UNSUPPORTED_FEATURE/checkpointer": (
        NOT_COVERED, IGNORED, "Remove `{key}`. Pass `checkpointer=` to `ek.to_langgraph`, or to the export's `build`.",
    ),
    "UNSUPPORTED_FEATURE/interrupt": (
        NOT_COVERED, IGNORED, "Remove `{key}`. To wait for a person, give an `llm` node `runner: {{mode: plan}}`.",
    ),
    "UNSUPPORTED_FEATURE/state": (
        NOT_COVERED, IGNORED, "Remove `{key}`. Every node may read and write each field in `state_schema`.",
    ),
    "STATE_SCHEMA_MERGE_TYPE_MISMATCH": (
        "`{key}` is of type `{type}`, but `{merge}` merges values of type `{wanted}`.",
        "A node that wrote this field would fail.",
        "Use one of: {options}. Or make it `type: {wanted}`.",
    ),
    "INVALID_VALUE/state_field": (
        "A state field cannot be named {key!r}.", "The run or LangGraph keeps something of its own under such a name.",
        "Rename it. Avoid `text`, `route`, `error`, `tool_calls`, `:`, and names that start with `judge.`, `run.` or `__`.",
    ),
    "MISSING_FIELD": ("The field `{key}` is missing here.", GUESS, "Add it, as in `{example}`. The required fields here are: {fields}."),
    "MISSING_FIELD/choice": ("The field `{key}` is missing here.", GUESS, "Add `{key}:` with one of: {options}."),
    "MISSING_FIELD/heading": (
        "The list of `{key}` seems to start here, inside the list above it.", GUESS,
        "Put the line `{key}:` above its first item, at the left margin.",
    ),
    "MISSING_FIELD/empty_file": (
        "This file is empty.", "There is nothing to run.",
        "Check that you saved it. It needs these fields: {fields}.",
    ),
    "MISSING_FIELD/judge": (
        "The judge `{node}` does not say which routes it may pick.", "It would have nothing to choose from.",
        "Add them to the node: `judge: {{route_values: [finalize, revise]}}`.",
    ),
    "MISSING_FIELD/otherwise": (
        "The judge `{node}` does not say what to do when no rule hits.", "Such a text would have nowhere to go.",
        "Add `otherwise:` with one of its routes, or declare a route named `unsure`.",
    ),
    "INVALID_VALUE/document": (
        "This file is not a set of `name: value` fields.", UNREADABLE,
        "Check that it is the right file. It needs these fields at the left margin: {fields}.",
    ),
    "INVALID_VALUE/other_sort": (
        "This file has `{key}`, and none of the fields that I expected.", "It seems to be a file of another sort.",
        "Check that it is the right file. It needs these fields at the left margin: {fields}.",
    ),
    "INVALID_VALUE/choice": ("`{key}` cannot be `{value}`.", GUESS, "Use one of: {options}."),
    "INVALID_VALUE/typo": ("`{key}` cannot be `{value}`.", GUESS, "Did you mean `{near}`?"),
    "INVALID_VALUE/finalize": (
        "`finalize` is the end of every graph, so it cannot be a node's id.",
        "An edge to `finalize` would end the run, and this node would never run.",
        "Delete this node. If it has work to do, give it another name and an edge to `finalize`.",
    ),
    "INVALID_VALUE/id": (
        "LangGraph does not accept {node!r} as a node's name.", "The graph could not be built.",
        "Rename it. Avoid `:`, `|`, invisible characters, `configurable`, `checkpoint_...` and `__names__`.",
    ),
    "INVALID_VALUE/route": (
        "A route cannot be named {route!r}.", "It could be confused with a label of the kit's own, such as `:error`.",
        "Rename it, with no `:` at the start and no invisible characters.",
    ),
    "INVALID_VALUE/route_twice": (
        "`{node}` declares the route `{route}` twice.", "The judge would have one route fewer than you wrote.",
        "Remove one, or rename it.",
    ),
    "INVALID_VALUE/file": (
        "{value!r} is not the name of a file inside the folder.", "A run could read or overwrite a file elsewhere.",
        "Use a plain name such as `output.md`, with no `..`, `:` or leading `/`.",
    ),
    "INVALID_VALUE/two_ways": (
        "The judge `{node}` has two ways to decide: `{first}` and `{second}`.", GUESS,
        "Keep one: `schema` asks a model, and `rules` or `table` decides without one.",
    ),
    "INVALID_VALUE/no_rules": (
        "`{key}` says what to do when no rule hits, but `{node}` has no rules.", IGNORED,
        "Remove `{key}`. To catch a model's bad reply, add an edge with `when: error`.",
    ),
    "DUPLICATE_NODE_ID": (
        "There is already a node named `{node}`.", "An edge to `{node}` could mean either of them.",
        "Rename this one, or delete it.",
    ),
    "UNKNOWN_NODE": (
        "There is no node named `{node}`.", NOWHERE,
        "Declare it under `nodes`, or use one that is there: {nodes}.",
    ),
    "UNKNOWN_NODE/typo": ("There is no node named `{node}`.", NOWHERE, "Did you mean `{near}`?"),
    "UNKNOWN_NODE/start": (
        "There is no node named `{node}`.", NEVER_TAKEN,
        "Remove this edge. A run starts at the first node listed under `nodes`.",
    ),
    "UNKNOWN_NODE/finalize": (
        "`finalize` is the end of the graph, so no edge can leave it.", NEVER_TAKEN,
        "Remove this edge, or swap its `from` and `to`.",
    ),
    "INVALID_CONDITION": (
        "I cannot read the condition `{when}`. There are no expressions in this format.", NEVER_TAKEN,
        "Write `{near}`, `exhausted`, `error` or `rejected`. A test of the text or the state goes in a judge's `rules`.",
    ),
    "INVALID_CONDITION/score": (
        "I cannot read the condition `{when}`. An edge cannot compare a score.", NEVER_TAKEN,
        "Write `{near}`, and lead that edge to a second judge that has a rule such as "
        "`{{route: high, field: judge.score, at_least: 0.85}}` and `otherwise: low`.",
    ),
    "INVALID_CONDITION/rejected": (
        "`{node}` never waits for approval, so it cannot be rejected.", NEVER_TAKEN,
        "Remove this edge, or have the node ask: `runner.mode: plan` for an `llm` node, `park` or `require_confirm` for a rule judge.",
    ),
    "INVALID_CONDITION/typo": ("I cannot read the condition `{when}`.", NEVER_TAKEN, "Did you mean `{near}`?"),
    "INVALID_CONDITION/not_a_judge": (
        "`{node}` is of kind `{kind}`, and only a judge picks a route.", NEVER_TAKEN,
        "Start this edge at a judge, or write `when: true` if it is the node's one way out.",
    ),
    "INVALID_CONDITION/exhausted": (
        "`{node}` has no limit, so it can never be exhausted.", NEVER_TAKEN,
        "Give it a limit (`runner.max_loops`, or `max_iterations` for a judge), or remove this edge.",
    ),
    "INVALID_CONDITION/error": (
        "`{node}` only counts, so it cannot fail.", NEVER_TAKEN,
        "For what happens when its count is used up, write `when: exhausted`.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR": (
        "The judge `{node}` may pick `{route}`, but no edge takes that route.", STUCK,
        "Add the edge `{edge}`, or drop `{route}` from `route_values`.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/no_node": (
        "The judge `{node}` may pick `{route}`, but no edge takes that route.", STUCK,
        "Add the edge `{edge}`, with a node `{route}` and that node's own way out, such as back to `{node}`. Or drop `{route}` from `route_values`.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/typo": (
        "The judge `{node}` has no route `{route}`.",
        "Routes must match letter for letter, so `{near}` and `{route}` would never meet.",
        "Did you mean `{near}`?",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/undeclared": (
        "The judge `{node}` has no route `{route}`.", "A judge may pick only what `route_values` lists.",
        "Add `{route}` to `route_values`, or use a route that is listed there.",
    ),
    "JUDGE_ROUTE_DUPLICATE_EDGE": (
        "The route `{route}` of `{node}` already has an edge, to `{first}`.",
        "A route leads to one place, so one of the two edges would be lost.",
        "Remove one of them. To reach `{second}` on another verdict, give it a route of its own.",
    ),
    "AMBIGUOUS_EDGE_CONDITION/judge": (
        "This edge leaves the judge `{node}` whatever it decides.",
        "The verdict would not choose the way: a refused draft could go on as if approved.",
        "Give each edge from `{node}` a route, as in `when: {near}`.",
    ),
    "AMBIGUOUS_EDGE_CONDITION/twice": (
        "`{node}` already has an edge of this sort, to `{first}`.",
        "A run is in one place at a time, and nothing says which edge to take.",
        "Remove one of them. To choose between `{first}` and `{second}`, put a judge here.",
    ),
    "JUDGE_RUNNER_IGNORED": (
        "The judge `{node}` has a `runner`, which only `llm` nodes use.", IGNORED,
        "Remove it. To limit how often a judge runs, set `max_iterations` inside `judge`.",
    ),
    "HITL_GATING_VIOLATION": (
        "`{node}` forces the tool `{tool}`, but is not in plan mode.", "The tool would run with no person approving it.",
        "Set `mode: plan` in this `runner`, or remove `force_tool`.",
    ),
    "BUDGET_INCONSISTENT": (
        "`{node}` may call `{tool}` {count} times, but `{key}` allows the whole graph {cap}.",
        "The node would be cut off before it had used its budget.",
        "Lower this to {cap}, or raise `{key}` under `defaults`.",
    ),
    "TOOL_NEVER_RUNS": (
        "`{node}` forces the tool `{tool}`, but `{key}` allows it no call.",
        "A person would approve the call, and the run would go on without making it.",
        "Raise `{key}` to 1 or more, or remove `force_tool`.",
    ),
    "TOOL_NEVER_RUNS/excluded": (
        "`{node}` forces the tool `{tool}`, and also excludes it.",
        "A person would approve the call, and the run would go on without making it.",
        "Take `{tool}` out of `exclude_tools`, or remove `force_tool`.",
    ),
    "LOOKS_LIKE_PATTERN": (
        "`{value}` looks like a pattern, but `contains` looks for these very characters.",
        "The rule would miss the texts that it was written for.",
        "Write `regex` in place of `contains`.",
    ),
    "LOOKS_LIKE_PATTERN/table": (
        "In {table}, the keyword `{value}` of `{route}` looks like a pattern, but a keyword is plain text.",
        "The rule would miss the texts that it was written for.",
        "Move it from `keywords` to `patterns`.",
    ),
    "INVALID_RULE/pattern": (
        "This pattern does not compile: {reason}.", SKIPPED,
        "Put a backslash before a symbol that stands for itself, as in '\\(', and keep the pattern in single quotes.",
    ),
    "INVALID_RULE/no_test": (
        "This rule tests nothing.", SKIPPED,
        "Add `contains` or `regex`, or a `field` with `equals`, `one_of`, `at_least` or `below`. "
        "The route for everything else goes in `otherwise`.",
    ),
    "INVALID_RULE/many_tests": ("This rule has more than one test: {tests}.", GUESS, "Give each test a rule of its own."),
    "INVALID_RULE/no_field": (
        "`{test}` tests a state field, but this rule names none.", SKIPPED,
        "Add `field: NAME`. To test the text, use `contains` or `regex`.",
    ),
    "INVALID_RULE/text_field": (
        "`{test}` reads the text, so it cannot be used with `{key}`.", SKIPPED,
        "Remove `{key}`, or test the field with `equals`, `one_of`, `at_least` or `below`.",
    ),
    "INVALID_RULE/not_scalar": (
        "`{test}` compares single values, but I found a list or a mapping.", SKIPPED,
        "Write `equals: a` for one value, or `one_of: [a, b]` for several.",
    ),
    "INVALID_RULE/default": (
        "This `default` is not of the type that `{test}` tests.", "The judge would fail whenever the field is missing.",
        "Give it the same type. Quotes make text: \"true\" is not true.",
    ),
    "INVALID_RULE/table": ("{reason}", "The judge would have no rules.", "Put `{table}` in or below the graph file's folder."),
    "INVALID_RULE/in_table": (
        "In {table}, line {found.line}: {found.message}", "The judge would have no rules.", "{found.help}",
    ),
    "RULE_SHADOWED": (
        "Rule {number} ({first}) hits first, every time that this one would.",
        "This rule would never decide: those cases go to `{route}`.",
        "Move this rule above rule {number}, or delete it.",
    ),
    "RULE_SHADOWED/table": (
        "In this table, {first} hits first, every time that {later} would.",
        "The second would never decide: those texts go to `{route}`.",
        "Give the domain with the longer keyword the higher priority, or delete that keyword.",
    ),
    "UNREACHABLE_NODE": (
        "No run can get from the entry `{entry}` to: {nodes}.", "That part of the graph would never run.",
        "Add an edge to `{node}`, or delete it.",
    ),
    "UNREACHABLE_NODE/entry": (
        "A run starts at the first node listed, `{entry}`, and from there no edge leads to: {nodes}.",
        "That part of the graph would never run.",
        "If runs should start at `{node}`, list it first under `nodes`. If not, add an edge to it.",
    ),
    "FINALIZE_UNREACHABLE": (
        "There is no way to `finalize` from the loop {cycle}.", "A run that entered it could never finish its work.",
        "Point one of its edges at `finalize`, or at a node that leads there.",
    ),
    "FINALIZE_UNREACHABLE/dead_end": (
        "No edge says where to go when `{node}` is done.", "A run would stop there, and never reach `finalize`.",
        "Add an edge `{{from: {name}, to: ...}}` to the next node, or to `finalize`.",
    ),
    "UNBOUNDED_CYCLE": (
        "Nothing limits the loop {cycle}.", ENDLESS,
        "Set `max_iterations: 3` under `defaults`, or in the `judge` of `{node}`.",
    ),
    "UNBOUNDED_CYCLE/llm": ("Nothing limits the loop {cycle}.", ENDLESS, "Give `{node}` a limit: `runner: {{max_loops: 3}}`."),
    "UNBOUNDED_CYCLE/exhausted": (
        "The `exhausted` edge of `{node}` leads back into its own loop: {cycle}.",
        "Once the limit is used up, a run would go round for ever.",
        "Point this edge out of the loop, or remove it so that the run ends `exhausted`.",
    ),
    "FAILS_OPEN/error": (
        "When the judge `{node}` fails, this edge leads straight to `finalize`.",
        "A draft that no judge has read would go out as if it were approved.",
        "Point the edge at a node that hands the work to a person, or remove it so that the run ends `failed`.",
    ),
    "FAILS_OPEN/exhausted": (
        "When the judge `{node}` has used up its limit, this edge leads straight to `finalize`.",
        "A draft that the judge never passed would go out as if it were approved.",
        "Point the edge at a node that hands the work to a person, or remove it so that the run ends `exhausted`.",
    ),
    "FAILS_OPEN/unjudged": (
        "The `{when}` edge of `{node}` gets round the judge `{judge}`, straight to `finalize`.",
        "A draft that the judge did not pass would go out as if it were approved.",
        "Point the edge at a node that hands the work to a person, or remove it so that such a run sends nothing.",
    ),
    "FAILS_OPEN/hand_off": (
        "`{node}` takes over work that nobody approved, and its `{when}` edge leads straight to `finalize`.",
        "The draft that it should have replaced would go out as if it were approved.",
        "Remove the edge, so that such a run sends nothing.",
    ),
    "FAILS_OPEN/rejected": (
        "When a person refuses the approval at `{node}`, this edge leads straight to `finalize`.",
        "The text as it stands would go out, as if the person had approved.",
        "Point the edge at a node that deals with the refusal, or remove it so that the run ends `rejected`.",
    ),
    "UNTIL_WITHOUT_BUDGET": (
        "`{node}` repeats work, and the graph has no `max_model_calls`.",
        "Each loop has a limit, but nothing caps the cost of the whole run.",
        "Add a fuse under `defaults`, such as `max_model_calls: 20`.",
    ),
    **lint_english.MESSAGES,
}  # fmt: skip

PHRASES = {
    "use_near": "Write {near}",
    "straighten": "Use straight quotes",
    "remove_field": "Remove {key}",
    "remove_node": "Remove the second {node}",
    "remove_edge": "Remove this edge",
    "add_node": "Declare the node {node}",
    "add_edge": "Add the edge for {route}",
    "add_edge_and_node": "Add the edge for {route}, with its node",
    "add_edge_node_and_limit": "Add the edge for {route}, with its node, and stop that loop at {limit} verdicts",
    "add_edge_to": "Add the edge for {route}, to {to}",
    "finish_on": "Treat {route} as a pass: send it to finalize",
    "add_edge_from": "Add an edge from {node} to {to}",
    "point_edge": "Point the edge from {node} at {to}, not at {old}",
    "add_passing_route": "Give {node} a route to finalize",
    "add_routes": "Give {node} the routes finalize and revise",
    "remove_nodes": "Delete {nodes}",
    "drop_route": "Drop the route {route}",
    "declare_route": "Declare the route {route}",
    "plan_mode": "Set mode: plan",
    "use_regex": "Write regex",
    "lower": "Lower the budget to {cap}",
    "add_fuse": "Set max_model_calls: 20",
    "add_limit": "Set max_iterations: 3",
    "add_max_loops": "Set max_loops: 3",
    "stage_1": "Stage 1/3: reading the file...",
    "stage_2": "Stage 2/3: Pattern checks...",
    "stage_3": "Stage 3/3: Graph checks...",
    "skipped": "skipped",
    "no_edge": "no edge",
    "error": "error",
    "warning": "warning",
    "hint": "hint",
    "help": "help",
    "fixed": "Fixed: {title}",
    "more": "... and {count} more",
    "valid": "Result: valid ✓",
    "warned_one": "Result: no error, but 1 warning",
    "warned": "Result: no error, but {count} warnings",
    "invalid_one": "Result: invalid (1 error)",
    "invalid": "Result: invalid ({count} errors)",
}
