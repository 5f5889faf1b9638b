"""The Korean wording, model-written. It has the same keys and placeholders as `english`."""

from euleragent_kit.diagnostics import lint_korean

UNREADABLE = "파일을 읽을 수 없으면 검증도 실행도 할 수 없습니다."
IGNORED = "실행할 때 이 부분이 무시되어, 적은 대로 동작하지 않습니다."
GUESS = "실행할 때 의도를 추측해야 합니다."
SKIPPED = "이 규칙을 건너뛰면 막아야 할 결과물이 통과할 수 있습니다."
NOWHERE = "이 엣지를 지나는 실행은 갈 곳이 없습니다."
NEVER_TAKEN = "어떤 실행도 이 엣지를 지나지 않습니다."
ENDLESS = "실행이 끝없이 돌면서 매번 모델 호출 비용을 쓸 수 있습니다."
TOO_BIG = "읽는 동안 이 컴퓨터의 시간이나 메모리가 바닥날 수 있습니다."
NOT_COVERED = "`{key}` 필드는 공개된 형식에 있지만, 이 키트는 judge 라우팅만 다룹니다."
STUCK = "judge가 `{route}` route를 고르면 실행이 갈 곳을 잃습니다."

VALUES = {
    "text": (
        "`{key}`에는 텍스트가 와야 하는데 값이 {value}입니다.",
        "값은 하나만 쓰세요. 여럿이면 엣지나 규칙을 따로 만듭니다. 괄호가 텍스트의 일부라면 따옴표로 감싸세요.",
    ),
    "whole": ("`{key}`에는 정수가 와야 하는데 값이 `{value}`입니다.", "`{key}: 3`처럼 숫자로 쓰세요."),
    "number": ("`{key}`에는 숫자가 와야 하는데 값이 `{value}`입니다.", "`{key}: 0.8`처럼 쓰세요."),
    "bool": (
        "`{key}`에는 true나 false가 와야 하는데 값이 `{value}`입니다.",
        "`{key}: true` 또는 `{key}: false`로 쓰세요.",
    ),
    "list": (
        "`{key}`에는 목록이 와야 하는데 값이 `{value}`입니다.",
        "`{example}`처럼 쓰거나 항목마다 `- `로 시작하세요.",
    ),
    "mapping": (
        "`{key}` 아래에는 필드가 와야 하는데 값이 `{value}`입니다.",
        "`{example}`처럼 쓰고, 콜론 뒤에 공백을 두세요.",
    ),
    "low": ("`{key}` 값({value})이 너무 작습니다.", "{bound} 이상으로 하세요."),
    "high": ("`{key}` 값({value})이 너무 큽니다.", "{bound} 이하로 하세요."),
    "empty": ("`{key}` 값이 비어 있습니다.", "`{example}`처럼 값을 넣거나, 선택 필드라면 지우세요."),
    "no_choice": ("`{key}` 값이 비어 있습니다.", "다음 중 하나를 쓰세요: {options}."),
    "other": ("`{key}`에는 `{value}` 값을 쓸 수 없습니다: {bound}.", "값을 바꾸세요."),
}

MESSAGES = {
    **{f"INVALID_VALUE/{name}": (message, GUESS, advice) for name, (message, advice) in VALUES.items()},
    **{f"INVALID_RULE/{name}": (message, SKIPPED, advice) for name, (message, advice) in VALUES.items()},
    "YAML_SYNTAX_ERROR/tab": (
        "이 줄은 탭으로 들여 썼습니다.", UNREADABLE,
        "YAML은 공백으로만 들여 씁니다. 탭을 공백 두 칸으로 바꾸세요.",
    ),
    "YAML_SYNTAX_ERROR/no_break": (
        "줄 바꿈 없는 공백(no-break space)입니다. 공백처럼 보이지만 YAML은 글자로 읽습니다.", UNREADABLE,
        "웹 페이지나 문서에서 붙여 넣을 때 섞여 들어옵니다. 모두 보통 공백으로 바꾸세요.",
    ),
    "YAML_SYNTAX_ERROR/curly": (
        "워드 프로세서가 넣는 둥근 따옴표입니다.", "YAML은 이것을 텍스트의 일부로 읽으므로 값이 일치하지 않습니다.",
        "곧은 따옴표(\" 또는 ')로 바꾸세요.",
    ),
    "YAML_SYNTAX_ERROR/fence": (
        "이 줄은 YAML이 아니라 Markdown 코드 펜스입니다.", UNREADABLE,
        "맨 위와 맨 아래의 펜스 줄을 지우고 그 사이만 남기세요.",
    ),
    "YAML_SYNTAX_ERROR/encoding": (
        "이 파일은 UTF-8 인코딩이 아니거나 텍스트 파일이 아닙니다.", UNREADABLE,
        "편집기에서 열고 인코딩을 UTF-8로 지정해 다시 저장하세요.",
    ),
    "YAML_SYNTAX_ERROR/control": ("보이지 않는 제어 문자({code})가 있습니다.", UNREADABLE, "지우거나 이 줄을 다시 입력하세요."),
    "YAML_SYNTAX_ERROR/escape": (
        "큰따옴표 안의 역슬래시는 이스케이프를 뜻하는데, YAML이 모르는 이스케이프입니다.", UNREADABLE,
        "역슬래시를 그대로 두는 작은따옴표를 쓰세요: '\\d+'.",
    ),
    "YAML_SYNTAX_ERROR/open_quote": ("이 따옴표가 닫히지 않았습니다.", UNREADABLE, "텍스트 끝에 같은 따옴표를 넣으세요."),
    "YAML_SYNTAX_ERROR/open_bracket": (
        "이 `{opener}` 안에 쉼표나 `{closer}` 기호가 빠졌습니다.", UNREADABLE,
        "`{closer}` 기호로 닫고 항목 사이에 쉼표를 넣으세요. 패턴이나 괄호, `: `가 든 텍스트는 작은따옴표로 감싸세요.",
    ),
    "YAML_SYNTAX_ERROR/colon": (
        "여기에는 콜론이 올 수 없습니다.", UNREADABLE,
        "텍스트의 일부라면 따옴표로 감싸세요. 새 필드라면 이웃 필드와 줄을 맞추고, 윗줄에 `: `가 있는지 보세요.",
    ),
    "YAML_SYNTAX_ERROR/dash": ("이 대시 뒤에 공백이 없습니다.", UNREADABLE, "목록의 항목은 `- `로 시작하세요."),
    "YAML_SYNTAX_ERROR/no_colon": ("이 줄은 `이름: 값` 꼴이어야 합니다.", UNREADABLE, "필드 이름 뒤에 콜론과 공백을 넣으세요."),
    "YAML_SYNTAX_ERROR/indent": (
        "이 줄의 들여쓰기가 윗줄과 맞지 않습니다.", UNREADABLE,
        "한 항목의 필드는 똑같이 들여 쓰고, 목록의 `-`는 같은 열에 두세요.",
    ),
    "YAML_SYNTAX_ERROR/documents": (
        "여기서 두 번째 YAML 문서가 시작됩니다.", IGNORED, "위의 `---` 줄을 지우거나 이 부분을 다른 파일로 옮기세요.",
    ),
    "YAML_SYNTAX_ERROR/key": (
        "필드 이름 자리에 목록이나 매핑이 있습니다.", UNREADABLE, "텍스트라면 따옴표로 감싸고, 아니라면 겹친 괄호를 찾으세요.",
    ),
    "YAML_SYNTAX_ERROR/tag": (
        "`!`로 시작하는 값은 YAML 태그인데, 이 형식에는 태그가 없습니다.", UNREADABLE, "태그를 지우거나 따옴표로 감싸세요.",
    ),
    "YAML_SYNTAX_ERROR/alias": (
        "별칭 `*{name}` 위에 `&{name}` 앵커가 없습니다.", UNREADABLE, "앵커를 먼저 정의하세요. 텍스트라면 따옴표로 감싸세요.",
    ),
    "YAML_SYNTAX_ERROR/anchor_twice": ("`&{name}` 앵커가 두 번 정의되었습니다.", GUESS, "하나의 이름을 바꾸세요."),
    "YAML_SYNTAX_ERROR/merge": ("`<<`는 매핑만 합칠 수 있습니다.", UNREADABLE, "매핑에 `&name`을 달고 `<<: *name`으로 쓰세요."),
    "YAML_SYNTAX_ERROR/other": (
        "이 부분의 YAML을 읽을 수 없습니다: {problem}.", UNREADABLE,
        "들여쓰기를 확인하세요. 기호로 시작하거나 따옴표 뒤에 이어지는 텍스트는 전체를 따옴표로 감싸세요.",
    ),
    "LIMIT_EXCEEDED/size": (
        "별칭을 풀어 쓰면 이 파일은 5 MB를 넘습니다.", TOO_BIG, "맞는 파일인지 확인하고, 나누거나 텍스트를 줄이세요.",
    ),
    "LIMIT_EXCEEDED/nesting": ("중첩이 50단계를 넘습니다.", TOO_BIG, "닫히지 않은 괄호를 찾으세요."),
    "LIMIT_EXCEEDED/values": (
        "별칭을 풀어 쓰면 값이 1,000,000개를 넘습니다.", TOO_BIG, "파일을 나누거나, 다른 별칭을 되풀이하는 별칭을 지우세요.",
    ),
    "LIMIT_EXCEEDED/self_alias": (
        "별칭 `*{name}`이(가) 자기 앵커 안에 있어 끝이 없습니다.", TOO_BIG, "별칭을 지우세요. 그래프의 루프는 엣지로 만듭니다.",
    ),
    "DUPLICATE_KEY": (
        "`{key}` 키가 두 번 나옵니다.", "두 값 중 하나가 아무 말 없이 사라집니다.",
        "하나만 남기세요.",
    ),
    "DUPLICATE_KEY/dash": (
        "이 목록의 한 항목에 `{key}` 키가 두 번 나옵니다.", "두 항목이 하나로 읽힙니다.",
        "새 항목이라면 이 줄 앞에 `- `를 붙이고, 아니라면 이 줄을 지우세요.",
    ),
    "UNKNOWN_FIELD": ("`{key}` 필드는 없습니다.", IGNORED, "지우세요. 여기에 쓸 수 있는 필드: {fields}."),
    "UNKNOWN_FIELD/typo": ("`{key}` 필드는 없습니다.", IGNORED, "`{near}` 아닌가요?"),
    "UNKNOWN_FIELD/glued": ("`{key}` 전체가 한 단어로 읽힙니다.", IGNORED, "콜론 뒤에 공백을 넣으세요: `{near}`."),
    "UNKNOWN_FIELD/comma": (
        "`{key}` 부분이 값 없는 필드로 읽힙니다.", IGNORED,
        "`{{ }}` 안에서는 쉼표가 새 필드를 시작하므로, 쉼표가 든 텍스트는 따옴표로 감싸세요. 여기에 쓸 수 있는 필드: {fields}.",
    ),
    "UNKNOWN_FIELD/values": (
        "`{key}` 부분이 값 없는 필드로 읽힙니다.", IGNORED,
        "`{{ }}` 안에서는 쉼표가 새 필드를 시작합니다. 값이 여러 개이면 `one_of: [a, b]`처럼 쓰고, 쉼표가 든 값 하나는 따옴표로 감싸세요.",
    ),
    "UNKNOWN_FIELD/inside": ("`{key}` 필드는 이 단계에 올 수 없습니다.", IGNORED, "`{home}:` 안으로 옮기세요."),
    "UNKNOWN_FIELD/outside": ("`{key}` 필드는 `{home}` 안에 올 수 없습니다.", IGNORED, "`{home}:` 옆으로 꺼내세요."),
    "UNKNOWN_FIELD/kind": (
        "`{node}` 노드의 종류인 `{kind}`에는 `{key}` 필드가 없습니다.", IGNORED,
        "`{key}` 필드를 지우거나 노드를 `kind: {owner}`(으)로 바꾸세요.",
    ),
    "UNKNOWN_FIELD/judge_limit": (
        "judge는 이 자리에 `{key}` 필드를 받지 않습니다.", "아무것도 제한하지 못합니다.",
        "judge의 한도는 `judge:` 안, `route_values` 옆에 둡니다. 거기에 `max_iterations: {value}` 줄을 쓰세요.",
    ),
    "UNSUPPORTED_FEATURE/parallel": (
        NOT_COVERED, IGNORED,
        "`{key}` 필드를 지우고 그 노드들을 차례로 이으세요. 동시에 해야 하는 일은 한 노드의 async 함수에서 함께 기다리세요.",
    ),
    "UNSUPPORTED_FEATURE/checkpointer": (
        NOT_COVERED, IGNORED, "`{key}` 필드를 지우세요. `ek.to_langgraph`나 내보낸 파일의 `build`에 `checkpointer=` 인자를 넘기세요.",
    ),
    "UNSUPPORTED_FEATURE/interrupt": (
        NOT_COVERED, IGNORED, "`{key}` 필드를 지우세요. 사람을 기다리려면 `llm` 노드에 `runner: {{mode: plan}}` 설정을 넣으세요.",
    ),
    "UNSUPPORTED_FEATURE/state": (
        NOT_COVERED, IGNORED, "`{key}` 필드를 지우세요. 모든 노드가 `state_schema`의 필드를 읽고 쓸 수 있습니다.",
    ),
    "STATE_SCHEMA_MERGE_TYPE_MISMATCH": (
        "`{key}` 필드의 타입은 `{type}`인데 `{merge}` 병합은 `{wanted}` 타입의 값을 합칩니다.",
        "이 필드에 값을 쓰는 노드가 실패합니다.", "다음 중 하나를 쓰세요: {options}. 또는 `type: {wanted}` 값으로 바꾸세요.",
    ),
    "INVALID_VALUE/state_field": (
        "{key!r} 이름은 상태 필드에 쓸 수 없습니다.", "실행이나 LangGraph가 이런 이름에 자기 값을 둡니다.",
        "이름을 바꾸세요. `text`, `route`, `error`, `tool_calls`, `:`, 그리고 `judge.`, `run.`, `__`로 시작하는 이름은 피하세요.",
    ),
    "MISSING_FIELD": ("`{key}` 필드가 빠졌습니다.", GUESS, "`{example}`처럼 추가하세요. 여기의 필수 필드: {fields}."),
    "MISSING_FIELD/choice": ("`{key}` 필드가 빠졌습니다.", GUESS, "`{key}:` 필드를 추가하고 다음 중 하나를 쓰세요: {options}."),
    "MISSING_FIELD/heading": (
        "`{key}` 목록이 위 목록 안인 여기서 시작하는 것 같습니다.", GUESS, "첫 항목 위에 `{key}:` 줄을 맨 왼쪽에 맞춰 넣으세요.",
    ),
    "MISSING_FIELD/empty_file": (
        "파일이 비어 있습니다.", "실행할 것이 없습니다.", "저장했는지 확인하세요. 필요한 필드: {fields}.",
    ),
    "MISSING_FIELD/judge": (
        "judge `{node}`에 고를 수 있는 route가 적혀 있지 않습니다.", "고를 것이 하나도 없습니다.",
        "노드에 추가하세요: `judge: {{route_values: [finalize, revise]}}`.",
    ),
    "MISSING_FIELD/otherwise": (
        "judge `{node}`에 맞는 규칙이 없을 때의 route가 없습니다.", "그런 텍스트는 갈 곳이 없습니다.",
        "`otherwise:`에 route 하나를 적거나 `unsure` route를 선언하세요.",
    ),
    "INVALID_VALUE/document": (
        "이 파일은 `이름: 값` 필드로 이루어져 있지 않습니다.", UNREADABLE,
        "맞는 파일인지 확인하세요. 맨 왼쪽에 있어야 하는 필드: {fields}.",
    ),
    "INVALID_VALUE/other_sort": (
        "이 파일에는 `{key}` 필드가 있고, 기대한 필드는 하나도 없습니다.", "다른 종류의 파일인 것 같습니다.",
        "맞는 파일인지 확인하세요. 맨 왼쪽에 있어야 하는 필드: {fields}.",
    ),
    "INVALID_VALUE/choice": ("`{key}`에는 `{value}` 값을 쓸 수 없습니다.", GUESS, "다음 중 하나를 쓰세요: {options}."),
    "INVALID_VALUE/typo": ("`{key}`에는 `{value}` 값을 쓸 수 없습니다.", GUESS, "`{near}` 아닌가요?"),
    "INVALID_VALUE/finalize": (
        "`finalize`는 그래프의 끝이므로 노드 id로 쓸 수 없습니다.",
        "`finalize`로 가는 엣지는 실행을 끝내므로 이 노드는 실행되지 않습니다.",
        "이 노드를 지우세요. 할 일이 있다면 이름을 바꾸고 `finalize`로 가는 엣지를 추가하세요.",
    ),
    "INVALID_VALUE/id": (
        "LangGraph는 {node!r} 이름을 노드에 허용하지 않습니다.", "그래프를 만들 수 없습니다.",
        "이름을 바꾸세요. `:`, `|`, 보이지 않는 문자, `configurable`, `checkpoint_...`, `__이름__`은 피하세요.",
    ),
    "INVALID_VALUE/route": (
        "{route!r} 이름은 route에 쓸 수 없습니다.", "`:error` 같은 키트 자체의 레이블과 혼동될 수 있습니다.",
        "`:`으로 시작하지 않고 보이지 않는 문자가 없는 이름으로 바꾸세요.",
    ),
    "INVALID_VALUE/route_twice": (
        "`{node}`에 `{route}` route가 두 번 선언되었습니다.", "route가 적은 것보다 하나 적어집니다.",
        "하나를 지우거나 이름을 바꾸세요.",
    ),
    "INVALID_VALUE/file": (
        "{value!r} 값은 폴더 안의 파일 이름이 아닙니다.", "실행이 다른 곳의 파일을 읽거나 덮어쓸 수 있습니다.",
        "`output.md`처럼 `..`, `:`, 맨 앞의 `/`가 없는 이름을 쓰세요.",
    ),
    "INVALID_VALUE/two_ways": (
        "judge `{node}`에 판단 방법이 둘 있습니다: `{first}`, `{second}`.", GUESS,
        "하나만 남기세요. `schema`는 모델에게 묻고, `rules`와 `table`은 모델 없이 판단합니다.",
    ),
    "INVALID_VALUE/no_rules": (
        "`{key}` 필드는 맞는 규칙이 없을 때 쓰는데, `{node}`에는 규칙이 없습니다.", IGNORED,
        "`{key}` 필드를 지우세요. 모델의 잘못된 응답은 `when: error` 엣지로 받습니다.",
    ),
    "DUPLICATE_NODE_ID": (
        "`{node}` 노드가 이미 있습니다.", "`{node}`(으)로 가는 엣지가 어느 쪽인지 알 수 없습니다.",
        "이 노드의 이름을 바꾸거나 지우세요.",
    ),
    "UNKNOWN_NODE": ("`{node}` 노드가 없습니다.", NOWHERE, "`nodes` 아래에 선언하거나 있는 노드를 쓰세요: {nodes}."),
    "UNKNOWN_NODE/typo": ("`{node}` 노드가 없습니다.", NOWHERE, "`{near}` 아닌가요?"),
    "UNKNOWN_NODE/start": ("`{node}` 노드가 없습니다.", NEVER_TAKEN, "이 엣지를 지우세요. 실행은 `nodes`의 첫 노드에서 시작합니다."),
    "UNKNOWN_NODE/finalize": (
        "`finalize`는 그래프의 끝이므로 나가는 엣지가 있을 수 없습니다.", NEVER_TAKEN,
        "이 엣지를 지우거나 `from`과 `to`를 맞바꾸세요.",
    ),
    "INVALID_CONDITION": (
        "`{when}` 조건을 읽을 수 없습니다. 이 형식에는 수식이 없습니다.", NEVER_TAKEN,
        "`{near}`, `exhausted`, `error`, `rejected` 중 하나로 쓰세요. 텍스트나 상태 검사는 judge의 `rules`에 넣습니다.",
    ),
    "INVALID_CONDITION/score": (
        "`{when}` 조건을 읽을 수 없습니다. 엣지는 점수를 비교하지 못합니다.", NEVER_TAKEN,
        "`{near}` 조건을 쓰고, 그 엣지를 `{{route: high, field: judge.score, at_least: 0.85}}` 같은 규칙과 "
        "`otherwise: low`가 있는 두 번째 judge로 이으세요.",
    ),
    "INVALID_CONDITION/rejected": (
        "`{node}` 노드는 승인을 기다리지 않으므로 거절될 수 없습니다.", NEVER_TAKEN,
        "이 엣지를 지우거나 승인을 받게 하세요: `llm` 노드는 `runner.mode: plan`, 규칙 judge는 `park` 또는 `require_confirm`.",
    ),
    "INVALID_CONDITION/typo": ("`{when}` 조건을 읽을 수 없습니다.", NEVER_TAKEN, "`{near}` 아닌가요?"),
    "INVALID_CONDITION/not_a_judge": (
        "`{node}` 노드의 종류는 `{kind}`인데, route는 judge만 고릅니다.", NEVER_TAKEN,
        "이 엣지를 judge에서 시작하거나, 노드의 유일한 출구라면 `when: true`로 쓰세요.",
    ),
    "INVALID_CONDITION/exhausted": (
        "`{node}`에는 한도가 없어 소진될 수 없습니다.", NEVER_TAKEN,
        "한도(`runner.max_loops`, judge는 `max_iterations`)를 주거나 이 엣지를 지우세요.",
    ),
    "INVALID_CONDITION/error": (
        "`{node}` 노드는 횟수만 세므로 실패할 수 없습니다.", NEVER_TAKEN, "횟수를 다 쓴 뒤의 길은 `when: exhausted`로 쓰세요.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR": (
        "judge `{node}`의 `{route}` route에 엣지가 없습니다.", STUCK,
        "`{edge}` 엣지를 추가하거나 `route_values`에서 `{route}` route를 빼세요.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/no_node": (
        "judge `{node}`의 `{route}` route에 엣지가 없습니다.", STUCK,
        "`{edge}` 엣지와 `{route}` 노드, 그 노드의 출구(예: `{node}`(으)로 돌아가는 엣지)를 추가하세요. 또는 `route_values`에서 `{route}` route를 빼세요.",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/typo": (
        "judge `{node}`에는 `{route}` route가 없습니다.",
        "route는 글자 그대로 같아야 하므로 `{near}`, `{route}` 둘은 서로 맞지 않습니다.", "`{near}` 아닌가요?",
    ),
    "JUDGE_ROUTE_COVERAGE_ERROR/undeclared": (
        "judge `{node}`에는 `{route}` route가 없습니다.", "judge는 `route_values`에 있는 것만 고를 수 있습니다.",
        "`route_values`에 `{route}` route를 추가하거나 거기 있는 route를 쓰세요.",
    ),
    "JUDGE_ROUTE_DUPLICATE_EDGE": (
        "`{node}`의 `{route}` route에는 이미 `{first}`(으)로 가는 엣지가 있습니다.",
        "route 하나는 한 곳으로만 가므로 두 엣지 중 하나가 사라집니다.",
        "하나를 지우세요. 다른 판정에서 `{second}`(으)로 가려면 route를 따로 만드세요.",
    ),
    "AMBIGUOUS_EDGE_CONDITION/judge": (
        "이 엣지는 judge `{node}`의 판정과 상관없이 나갑니다.",
        "판정이 길을 정하지 못해, 거절된 초안이 승인된 것처럼 넘어갈 수 있습니다.",
        "`{node}`에서 나가는 엣지마다 `when: {near}`처럼 route를 적으세요.",
    ),
    "AMBIGUOUS_EDGE_CONDITION/twice": (
        "`{node}`에는 `{first}`(으)로 가는 같은 종류의 엣지가 이미 있습니다.",
        "실행은 한 번에 한 곳에만 있는데, 어느 엣지로 갈지 정할 수 없습니다.",
        "하나를 지우세요. `{first}`, `{second}` 중에서 고르려면 여기에 judge를 두세요.",
    ),
    "JUDGE_RUNNER_IGNORED": (
        "judge `{node}`에 `llm` 노드만 쓰는 `runner`가 있습니다.", IGNORED,
        "지우세요. judge의 실행 횟수는 `judge` 안의 `max_iterations`로 제한합니다.",
    ),
    "HITL_GATING_VIOLATION": (
        "`{node}` 노드가 plan 모드가 아닌데 `{tool}` 도구를 강제합니다.", "사람의 승인 없이 도구가 실행됩니다.",
        "이 `runner`에 `mode: plan`을 넣거나 `force_tool`을 지우세요.",
    ),
    "BUDGET_INCONSISTENT": (
        "`{node}`의 `{tool}` 예산은 {count}회인데 그래프 전체의 `{key}` 값은 {cap}회입니다.",
        "노드가 자기 예산을 다 쓰기 전에 막힙니다.", "{cap}회로 낮추거나 `defaults`의 `{key}` 값을 올리세요.",
    ),
    "TOOL_NEVER_RUNS": (
        "`{node}` 노드가 `{tool}` 도구를 강제하는데 `{key}` 값이 호출을 한 번도 허용하지 않습니다.",
        "사람이 호출을 승인해도 실행은 도구를 부르지 않고 넘어갑니다.",
        "`{key}` 값을 1 이상으로 올리거나 `force_tool`을 지우세요.",
    ),
    "TOOL_NEVER_RUNS/excluded": (
        "`{node}` 노드가 `{tool}` 도구를 강제하면서 동시에 제외합니다.",
        "사람이 호출을 승인해도 실행은 도구를 부르지 않고 넘어갑니다.",
        "`exclude_tools`에서 `{tool}` 항목을 빼거나 `force_tool`을 지우세요.",
    ),
    "LOOKS_LIKE_PATTERN": (
        "`{value}` 값은 패턴처럼 보이지만 `contains`는 이 글자들을 그대로 찾습니다.",
        "규칙이 잡으려던 글을 놓칩니다.", "`contains` 대신 `regex`를 쓰세요.",
    ),
    "LOOKS_LIKE_PATTERN/table": (
        "{table}에서 `{route}`의 키워드 `{value}` 값은 패턴처럼 보이지만 키워드는 글자 그대로 찾습니다.",
        "규칙이 잡으려던 글을 놓칩니다.", "`keywords`에서 `patterns`로 옮기세요.",
    ),
    "INVALID_RULE/pattern": (
        "이 패턴은 컴파일되지 않습니다: {reason}.", SKIPPED,
        "기호 자체를 뜻할 때는 '\\('처럼 역슬래시를 붙이고, 패턴은 작은따옴표로 감싸세요.",
    ),
    "INVALID_RULE/no_test": (
        "이 규칙은 아무것도 검사하지 않습니다.", SKIPPED,
        "`contains`나 `regex`, 또는 `field`와 `equals`, `one_of`, `at_least`, `below` 중 하나를 넣으세요. "
        "나머지 경우의 route는 `otherwise`에 씁니다.",
    ),
    "INVALID_RULE/many_tests": ("이 규칙에 검사가 둘 이상 있습니다: {tests}.", GUESS, "검사마다 규칙을 따로 쓰세요."),
    "INVALID_RULE/no_field": (
        "`{test}` 검사는 상태 필드를 보는데 필드 이름이 없습니다.", SKIPPED,
        "`field: 이름`을 추가하세요. 텍스트는 `contains`나 `regex`로 검사합니다.",
    ),
    "INVALID_RULE/text_field": (
        "`{test}` 검사는 텍스트를 읽으므로 `{key}` 필드와 함께 쓸 수 없습니다.", SKIPPED,
        "`{key}` 필드를 지우거나 `equals`, `one_of`, `at_least`, `below`로 검사하세요.",
    ),
    "INVALID_RULE/not_scalar": (
        "`{test}` 검사는 값 하나씩 비교하는데 목록이나 매핑이 있습니다.", SKIPPED,
        "값 하나는 `equals: a`, 여럿은 `one_of: [a, b]`로 쓰세요.",
    ),
    "INVALID_RULE/default": (
        "이 `default`의 타입이 `{test}` 검사의 타입과 다릅니다.", "필드가 없을 때마다 judge가 실패합니다.",
        "타입을 맞추세요. 따옴표를 붙이면 텍스트입니다: \"true\"는 true가 아닙니다.",
    ),
    "INVALID_RULE/table": (
        "라우팅 테이블을 읽을 수 없습니다: {reason}", "judge에 규칙이 하나도 없게 됩니다.",
        "`{table}` 파일을 그래프 파일의 폴더나 그 아래에 두세요.",
    ),
    "INVALID_RULE/in_table": ("{table} {found.line}번째 줄: {found.message}", "judge에 규칙이 하나도 없게 됩니다.", "{found.help}"),
    "RULE_SHADOWED": (
        "이 규칙이 맞을 때마다 {number}번 규칙({first})이 먼저 맞습니다.",
        "이 규칙은 쓰이지 않고, 그 경우는 모두 `{route}`(으)로 갑니다.", "이 규칙을 {number}번 규칙 위로 옮기거나 지우세요.",
    ),
    "RULE_SHADOWED/table": (
        "이 테이블에서는 {later} 규칙이 맞을 때마다 {first} 규칙이 먼저 맞습니다.",
        "뒤의 규칙은 쓰이지 않고, 그 텍스트는 모두 `{route}`(으)로 갑니다.", "더 긴 키워드가 있는 도메인의 우선순위를 높이거나 그 키워드를 지우세요.",
    ),
    "UNREACHABLE_NODE": (
        "시작 노드 `{entry}`에서 갈 수 없는 노드: {nodes}.", "그래프의 이 부분은 실행되지 않습니다.",
        "`{node}`(으)로 가는 엣지를 추가하거나 노드를 지우세요.",
    ),
    "UNREACHABLE_NODE/entry": (
        "실행은 맨 처음 적힌 `{entry}`에서 시작하는데, 거기서 갈 수 없는 노드: {nodes}.", "그래프의 이 부분은 실행되지 않습니다.",
        "`{node}`에서 시작하려면 `nodes`의 맨 앞에 적으세요. 아니라면 그리로 가는 엣지를 추가하세요.",
    ),
    "FINALIZE_UNREACHABLE": (
        "{cycle} 루프에서 `finalize`로 가는 길이 없습니다.", "여기 들어온 실행은 일을 끝낼 수 없습니다.",
        "루프의 엣지 하나가 `finalize`나 그리로 이어지는 노드를 가리키게 하세요.",
    ),
    "FINALIZE_UNREACHABLE/dead_end": (
        "`{node}` 노드가 끝난 뒤에 갈 엣지가 없습니다.", "실행이 거기서 멈춰 `finalize`에 닿지 못합니다.",
        "다음 노드나 `finalize`로 가는 `{{from: {name}, to: ...}}` 엣지를 추가하세요.",
    ),
    "UNBOUNDED_CYCLE": (
        "{cycle} 루프에 한도가 없습니다.", ENDLESS, "`defaults`나 `{node}`의 `judge`에 `max_iterations: 3`을 넣으세요.",
    ),
    "UNBOUNDED_CYCLE/llm": ("{cycle} 루프에 한도가 없습니다.", ENDLESS, "`{node}`에 한도를 주세요: `runner: {{max_loops: 3}}`."),
    "UNBOUNDED_CYCLE/exhausted": (
        "`{node}`의 `exhausted` 엣지가 자기 루프로 되돌아갑니다: {cycle}.", "한도를 다 쓰고 나면 실행이 끝없이 돕니다.",
        "이 엣지가 루프 밖을 가리키게 하거나, 지워서 실행이 `exhausted`로 끝나게 하세요.",
    ),
    "FAILS_OPEN/error": (
        "`{node}` 노드가 실패하면 이 엣지는 곧바로 `finalize`로 갑니다.",
        "아무도 읽지 않은 초안이 승인된 것처럼 나갑니다.",
        "사람에게 넘기는 노드로 연결하거나, 지워서 실행이 `failed`로 끝나게 하세요.",
    ),
    "FAILS_OPEN/exhausted": (
        "`{node}` 노드가 한도를 다 쓰면 이 엣지는 곧바로 `finalize`로 갑니다.",
        "통과하지 못한 초안이 승인된 것처럼 나갑니다.",
        "사람에게 넘기는 노드로 연결하거나, 지워서 실행이 `exhausted`로 끝나게 하세요.",
    ),
    "FAILS_OPEN/unjudged": (
        "`{node}` 노드의 `{when}` 엣지는 `{judge}` 노드를 거치지 않고 곧바로 `finalize`로 갑니다.",
        "통과하지 못한 초안이 승인된 것처럼 나갑니다.",
        "사람에게 넘기는 노드로 연결하거나, 지워서 그런 실행이 아무것도 내보내지 않게 하세요.",
    ),
    "FAILS_OPEN/hand_off": (
        "`{node}` 노드는 승인되지 않은 작업을 넘겨받는데, 그 노드의 `{when}` 엣지는 곧바로 `finalize`로 갑니다.",
        "바뀌었어야 할 초안이 승인된 것처럼 나갑니다.",
        "이 엣지를 지워서 그런 실행이 아무것도 내보내지 않게 하세요.",
    ),
    "FAILS_OPEN/rejected": (
        "사람이 `{node}` 노드의 승인을 거절하면 이 엣지는 곧바로 `finalize`로 갑니다.",
        "지금의 텍스트가 승인된 것처럼 나갑니다.",
        "거절을 처리하는 노드로 연결하거나, 지워서 실행이 `rejected`로 끝나게 하세요.",
    ),
    "UNTIL_WITHOUT_BUDGET": (
        "`{node}` 노드가 작업을 반복하는데 그래프에 `max_model_calls`가 없습니다.",
        "루프마다 한도는 있지만 실행 전체의 비용에는 상한이 없습니다.",
        "`defaults`에 `max_model_calls: 20` 같은 퓨즈를 넣으세요.",
    ),
    **lint_korean.MESSAGES,
}  # fmt: skip

PHRASES = {
    "use_near": "{near}(으)로 고치기",
    "straighten": "곧은 따옴표로 바꾸기",
    "remove_field": "{key} 지우기",
    "remove_node": "두 번째 {node} 지우기",
    "remove_edge": "이 엣지 지우기",
    "add_node": "{node} 노드 선언하기",
    "add_edge": "{route} 엣지 추가하기",
    "add_edge_and_node": "{route} 엣지와 노드 추가하기",
    "add_edge_node_and_limit": "{route} 엣지와 노드를 추가하고, 그 루프를 판정 {limit}번으로 제한하기",
    "add_edge_to": "{to}(으)로 가는 {route} 엣지 추가하기",
    "finish_on": "{route} route를 통과로 보고 finalize로 보내기",
    "add_edge_from": "{node}에서 {to}(으)로 가는 엣지 추가하기",
    "point_edge": "{node}의 엣지를 {old} 대신 {to}(으)로 보내기",
    "add_passing_route": "{node}에 finalize로 가는 route 추가하기",
    "add_routes": "{node}에 finalize, revise route 넣기",
    "remove_nodes": "{nodes} 지우기",
    "drop_route": "{route} route 빼기",
    "declare_route": "{route} route 선언하기",
    "plan_mode": "mode: plan 넣기",
    "use_regex": "regex로 바꾸기",
    "lower": "예산을 {cap}회로 낮추기",
    "add_fuse": "max_model_calls: 20 넣기",
    "add_limit": "max_iterations: 3 넣기",
    "add_max_loops": "max_loops: 3 넣기",
    "stage_1": "단계 1/3: 파일 읽기...",
    "stage_2": "단계 2/3: Pattern 기본 검증...",
    "stage_3": "단계 3/3: Graph 추가 검증...",
    "skipped": "건너뜀",
    "no_edge": "엣지 없음",
    "error": "오류",
    "warning": "경고",
    "hint": "힌트",
    "help": "해결",
    "fixed": "수정함: {title}",
    "more": "... 외 {count}개",
    "valid": "결과: 유효 ✓",
    "warned_one": "결과: 오류 없음, 경고 1개",
    "warned": "결과: 오류 없음, 경고 {count}개",
    "invalid_one": "결과: 유효하지 않음 (오류 1개)",
    "invalid": "결과: 유효하지 않음 (오류 {count}개)",
}
