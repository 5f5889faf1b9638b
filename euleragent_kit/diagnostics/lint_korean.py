"""The lint's Korean wording (model-written). It has the keys and facts of lint_english.py."""

REFUSED = "LangGraph가 `compile()`에서 거부합니다."
NO_NODE = "`{source}`의 연결에 쓰인 `{node}` 노드가 없습니다."
RETURNS_NO_NODE = "`{function}`이(가) 실행을 `{label}`(으)로 보낼 수 있는데, 그런 노드가 없습니다."
SILENT = "LangGraph는 로그 한 줄만 남기고, 실행은 아무 문제 없는 듯 거기서 멈춥니다."
UNMAPPED = "라우터 `{function}`의 반환값 `{label}`이(가) path map에 없습니다. 있는 것: `{labels}`."
KEY_ERROR = "컴파일은 되지만 이 route를 처음 지나는 실행에서 `KeyError`가 납니다."
WRITES = "`{node}` 노드가 반환하는 `{key}` 키가 `{schema}`에 선언되어 있지 않습니다."
DROPPED = "LangGraph가 말없이 버리므로 뒤의 노드는 이 값을 보지 못합니다."
READS = "라우터 `{function}`이(가) 읽는 `{key}` 키가 `{schema}`에 선언되어 있지 않습니다."
ABSENT = "이 키는 늘 없으므로, 라우터는 오류를 내거나 언제나 기본값을 씁니다."
DECLARE = "`{schema}`에 `{key}: ...` 줄을 추가하세요."
CLASH = "reducer가 없는 키는 한 스텝에 값을 하나만 받으므로 `InvalidUpdateError`가 납니다."
COST = "재귀 한도인 {steps} 스텝에서 실패할 때까지 약 {rounds}바퀴를 돌며, 매번 모델 호출 비용을 씁니다."
IN_A_RUN = "갈 곳 없는 반환값은 실행해야만 드러납니다."
ADD_HINT = '`-> Literal["revise", "__end__"]`처럼 힌트에 반환값을 나열하세요.'
ADD_LIMIT = '`{node}`에서 `{{"rounds": state.get("rounds", 0) + 1}}`을 반환하고, 상태에 `rounds`를 선언한 뒤, `if state["rounds"] >= 3`이면 루프를 빠져나가세요.'

MESSAGES = {
    "MISSING_START": ("START에서 나가는 엣지가 없어 첫 노드가 없습니다.", REFUSED, "`add_edge(START, \"{node}\")`를 추가하세요."),
    "UNKNOWN_NODE/lint": (NO_NODE, REFUSED, "`add_node`로 추가하거나 있는 노드를 쓰세요: {nodes}."),
    "UNKNOWN_NODE/lint_typo": (NO_NODE, REFUSED, "`{near}` 아닌가요?"),
    "UNKNOWN_NODE/lint_constant": (
        "연결에 쓰인 \"{node}\" 텍스트는 노드가 아닙니다.", REFUSED, "`langgraph.graph`에서 `{constant}` 상수를 가져와 따옴표 없이 쓰세요.",
    ),
    "UNKNOWN_NODE/returned": (RETURNS_NO_NODE, SILENT, "`add_node`로 추가하거나 있는 노드를 쓰세요: {nodes}."),
    "UNKNOWN_NODE/returned_typo": (RETURNS_NO_NODE, SILENT, "`{near}` 아닌가요?"),
    "UNKNOWN_NODE/returned_constant": (RETURNS_NO_NODE, SILENT, "`langgraph.graph`에서 `END` 상수를 가져와 따옴표 없이 쓰세요."),
    "UNKNOWN_NODE/returned_finish": (RETURNS_NO_NODE, SILENT, "`END if choice == {label} else choice`처럼 먼저 `END`로 바꾸세요."),
    "UNKNOWN_NODE/returned_function": (
        "`{function}`이(가) 이름이 아니라 함수 `{label}`을(를) 반환할 수 있습니다.", "실행이 거기서 오류를 내거나 조용히 멈춥니다.",
        "`\"{label}\"`처럼 노드 이름이나 path map의 키를 따옴표로 감싸 반환하세요.",
    ),
    "UNKNOWN_NODE/returned_map": (
        RETURNS_NO_NODE, SILENT, "노드 이름을 쓰거나, `add_conditional_edges`에 path map을 주세요: `{{{label}: ...}}`.",
    ),
    "UNKNOWN_NODE/returned_enum": (RETURNS_NO_NODE, SILENT, "`{label}.value`로 쓰고, 그 값이 다음 중 하나인지 확인하세요: {nodes}."),
    "UNKNOWN_NODE/returned_send": (
        "`{function}`이(가) END로 가는 `Send`를 만들 수 있는데, END는 노드가 아닙니다.", "실행이 거기서 오류를 냅니다.", "`Send` 없이 `END`만 쓰세요.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint": (UNMAPPED, KEY_ERROR, "path map에 `{label}: {target}` 항목을 추가하세요."),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_typo": (UNMAPPED, KEY_ERROR, "`{near}` 아닌가요? 라우터와 map의 철자를 맞추세요."),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_target": (
        UNMAPPED, KEY_ERROR, "`{near}`을(를) 반환하세요. 라우터는 키가 가리키는 노드가 아니라 path map의 키를 반환합니다.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_joined": (
        UNMAPPED, KEY_ERROR,
        "path map의 키 `{near}`을(를) `{label}`(으)로 고치세요. Python은 나란히 놓인 두 문자열을 이어 붙이니, 끼어든 문자열이나 빠진 쉼표를 찾아보세요.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_hint": (
        "라우터 `{function}`의 반환값 `{label}`이(가) 힌트와 path map에 없습니다. 있는 것: `{labels}`.", KEY_ERROR,
        "`Literal`에 `{label}`을(를) 추가하고, path map을 넘긴다면 거기에도 추가하세요. 넘기지 않으면 힌트가 map이 됩니다.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/lint_update": (
        "라우터 `{function}`이(가) 노드처럼 dict나 `Command`를 반환할 수 있습니다.",
        "라우터는 route 이름만 고르므로, 실행이 거기서 오류를 내거나 말없이 멈춥니다.",
        "path map의 키나 노드 이름을 반환하세요. 상태는 `{source}` 노드에서 바꾸세요.",
    ),
    "NODE_RETURNS_LABEL": (
        "`{node}` 노드가 라우터처럼 `{label}`을(를) 반환할 수 있습니다.",
        "노드는 상태 업데이트를 반환해야 하므로, 실행이 거기서 오류를 냅니다.",
        "`{function}`이(가) 라우터라면 `add_node`가 아니라 `add_conditional_edges`에 넘기세요. 아니라면 dict를 반환하세요: `{{\"key\": {label}}}`.",
    ),
    "AMBIGUOUS_EDGE_CONDITION/lint": (
        "`{source}`에 라우터 `{function}`와(과) `{node}`(으)로 가는 일반 엣지가 함께 있습니다.",
        "둘 다 실행되어, 라우터가 무엇을 반환하든 `{node}`(으)로 갑니다.", "둘 다 실행할 뜻이 아니라면 그 `add_edge`를 지우세요.",
    ),
    "UNREACHABLE_NODE/lint": (
        "START에서 `{node}`(으)로 가는 길이 없습니다.", "컴파일은 되지만 이 노드는 실행되지 않습니다.", "엣지를 추가하거나 노드를 지우세요.",
    ),
    "ROUTER_RETURNS_NONE": (
        "라우터 `{function}`이(가) `None`을 반환할 수 있습니다. 함수가 `return` 없이 끝에 닿아도 그렇게 됩니다.",
        "거기에 이른 실행은 오류를 냅니다.", "어느 조건도 맞지 않을 때 갈 route를 마지막에 `return`하세요.",
    ),
    "ROUTER_WRITES_STATE": (
        "라우터 `{function}`이(가) 상태의 `{key}`에 값을 대입합니다.",
        "라우터는 사본을 받으므로 바꾼 값이 사라집니다. 여기서 세는 카운터는 올라가지 않습니다.",
        "노드에서 `{{\"{key}\": ...}}`을 반환하고, 여기서는 읽기만 하세요.",
    ),
    "HINT_MISMATCH/lacks": (
        "`{function}`이(가) 힌트에 없는 `{label}`을(를) 고를 수 있습니다.",
        "실행은 그리로 가지만, 힌트를 믿는 쪽은 잘못 알게 됩니다.", "`Literal`에 `{label}`을(를) 추가하세요.",
    ),
    "HINT_MISMATCH/extra": (
        "`{function}`의 힌트에 있는 `{label}`을(를) 본문에서는 고르지 않습니다.",
        "어떤 실행도 그 route를 지나지 않습니다.", "빠진 `return`을 추가하거나 `Literal`에서 빼세요.",
    ),
    "UNDECLARED_KEY/written": (WRITES, DROPPED, DECLARE),
    "UNDECLARED_KEY/written_typo": (WRITES, DROPPED, "`{near}` 아닌가요?"),
    "UNDECLARED_KEY/read": (READS, ABSENT, "`{schema}`에 `{key}: ...` 줄을 추가하고, 노드에서 그 키를 반환하세요."),
    "UNDECLARED_KEY/read_typo": (READS, ABSENT, "`{near}` 아닌가요?"),
    "UNDECLARED_KEY/read_schema": (
        "라우터 `{function}`이(가) `{key}` 키를 읽지만, `{schema}`의 키만 전달받습니다.", ABSENT,
        "`state: State`처럼 매개변수에 `{key}`을(를) 선언한 클래스를 힌트로 다세요.",
    ),
    "UNDECLARED_KEY/passed": (
        READS, "`{source}`이(가) 반환한 직후에만 이 키가 보이고, 매개변수에 힌트를 달면 전혀 보이지 않습니다.", DECLARE,
    ),
    "FAILS_OPEN/lint": (
        "`{key}` 키가 없으면 라우터 `{function}`은(는) 실행을 마치는 route인 `{label}`(으)로 간주합니다.",
        "judge가 아무것도 쓰지 않거나 키의 철자를 틀리면, 결과물이 판정 없이 통과합니다.",
        "판정이 없으면 오류가 나도록 `state[\"{key}\"]`로 쓰세요.",
    ),
    "STALE_VERDICT": (
        "여기서 `{source}`은(는) 라우터가 읽는 `{key}` 키를 쓰지 않고 반환합니다. 그 키는 앞에서 `{other}`이(가) 씁니다.",
        "그러면 라우터는 `{other}`의 지난 판정을 `{source}`의 판정인 것처럼 따릅니다.",
        "여기서도 `{key}` 값을 반환하고, judge마다 키를 따로 두세요.",
    ),
    "PARALLEL_WRITE": (
        "`{other}`와(과) `{node}`이(가) 같은 스텝에서 실행되며 둘 다 `{key}` 키를 씁니다.", CLASH,
        "키를 따로 두거나, `{key}: Annotated[list, operator.add]`로 선언하고 리스트를 반환하세요.",
    ),
    "PARALLEL_WRITE/whole": (
        "`{other}`와(과) `{node}`이(가) 같은 스텝에서 실행됩니다. `{node}`이(가) 상태 전체를 반환하므로 둘 다 `{key}` 키를 씁니다.", CLASH,
        "노드가 바꾸는 키만 반환하세요.",
    ),
    "PARALLEL_WRITE/subgraph": (
        "서브그래프 `{node}`이(가) `{other}`와(과) 같은 스텝에서 실행될 수 있고 상태 전체를 반환하므로, 둘 다 `{key}` 키를 씁니다.", CLASH,
        "바꾸는 키만 담은 스키마를 `StateGraph(..., output_schema=...)`로 주세요.",
    ),
    "PARALLEL_WRITE/sent": (
        "`Send`가 `{node}`을(를) 한 스텝에 여러 번 실행할 수 있고, 저마다 `{key}` 키를 씁니다.", CLASH,
        "`{key}: Annotated[list, operator.add]`로 선언하고 리스트를 반환하세요.",
    ),
    "UNBOUNDED_CYCLE/no_way_out": (
        "{loop} 루프에서 나가는 길이 없습니다.", "여기에 들어온 실행은 " + COST,
        "루프의 한 노드에, 일반 엣지 대신 `END`를 반환할 수 있는 라우터를 다세요.",
    ),
    "UNBOUNDED_CYCLE/lint": (
        "{loop} 루프에 한도가 없습니다. 루프의 노드가 세는 값을 읽는 라우터가 없습니다.", "답이 끝내 바뀌지 않으면 실행은 " + COST, ADD_LIMIT,
    ),
    "NOT_CHECKED/loop": (
        "코드 일부를 읽을 수 없어 {loop} 루프에 한도가 있는지 검사하지 않았습니다.", "한도가 없다면 실행은 " + COST, ADD_LIMIT,
    ),
    "NOT_CHECKED/router": ("라우터 `{function}`이(가) 여기서 반환하는 값은 실행해야 알 수 있어 검사하지 않았습니다.", IN_A_RUN, ADD_HINT),
    "NOT_CHECKED/source": ("라우터 `{function}`의 소스를 읽을 수 없어 반환값을 검사하지 않았습니다.", IN_A_RUN, ADD_HINT),
    "NOT_CHECKED/label": (
        "`{source}` 다음에 `{function}`이(가) `{label}`을(를) 고르는 일이 있는지 검사하지 않았습니다. 이 값은 갈 곳이 없습니다.",
        "고른다면 실행이 오류를 내거나 말없이 멈춥니다.",
        "그럴 수 있다면 route를 추가하거나 철자를 고치세요. 실제 입력이 지나는 route는 `ek.trace`로 볼 수 있습니다.",
    ),
    "NOT_CHECKED/send": (
        "라우터 `{function}`이(가) 무엇을 보내는지는 실행해야 알 수 있어 목적지를 검사하지 않았습니다.",
        "없는 노드로 가는 `Send`는 실행해야만 드러납니다.", "`ek.trace`를 쓰는 테스트로 확인하세요.",
    ),
    "NOT_CHECKED/command": (
        "`{source}` 노드는 `Command`를 반환할 수 있는데 목적지 선언이 없어 검사하지 않았습니다.", "갈 곳 없는 `goto`는 실행해야만 드러납니다.",
        "실행을 끝내는 노드라면 END로 가는 엣지를 추가하고, 건너뛴다면 `-> Command[Literal[\"revise\"]]` 힌트를 다세요.",
    ),
    "NOT_CHECKED/subgraph": (
        "`{source}`이(가) 실행 중에 만드는 그래프는 검사하지 않았습니다.", "그 그래프의 결함은 실행해야만 드러납니다.",
        "노드 밖에서 한 번만 만들어 컴파일하거나, 그 그래프를 따로 lint하세요.",
    ),
}  # fmt: skip
