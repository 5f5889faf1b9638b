format: 2
kind: python
title: Only true is true
points: 2
task: |
  Another team asks its judge for `{"passed": true}` or `{"passed": false}`, and reads the output with this function.
  It has let through drafts that the judge refused.

  Mend `route_of`, whose argument is that output. It returns `"finalize"` if `passed` is JSON's `true`, and `"revise"` if it
  is `false`. Other keys do not matter. For any other output, even JSON in a code fence, it raises `ValueError`.
starter: |
  import json

  def route_of(output):
      verdict = json.loads(output)
      return "finalize" if verdict.get("passed", True) else "revise"
hints:
  - |
    What does the function return for `{}`? And for `{"passed": "false"}`, where the value is a string?
  - Any string that is not empty counts as true in an `if`, and `1 == True`. Test with `is True` and `is False`.
  - |
    `json.loads` already raises a kind of `ValueError` for text that is not JSON. But it can return a list or a string,
    so check `isinstance(verdict, dict)` before you call `.get`.
solution: |
  import json

  def route_of(output):
      verdict = json.loads(output)
      passed = verdict.get("passed") if isinstance(verdict, dict) else None
      if not isinstance(passed, bool):
          raise ValueError(f"Not a verdict: {output}")
      return "finalize" if passed else "revise"
explanation: |
  There are three answers, not two: yes, no, and "I could not tell". Keep the third apart, and you can count it and retry it.
checks:
  - {call: route_of, args: ['{"passed": true}'], returns: finalize}
  - {call: route_of, args: ['{"passed": false}'], returns: revise}
hidden:
  - call: route_of
    args: ['{"passed": true, "score": 0}']
    returns: finalize
    says: Other keys do not matter, so this is a pass.
  - call: route_of
    says: Other keys do not matter, whatever they hold, and JSON may have spaces and line breaks between its parts.
    tries: 150
    inputs:
      args:
        - any_text: '[ \n]?\{[ \n]?("(why|Passed|error)": ("(```|true|false|\\"passed\\": true|[{}\[\]<>#,:é ]|.)*"|null|0|false|true|\[\]|\{"passed": (true|false|"no")\}), )?"passed" ?: ?(true|false)(,[ \n]"[a-z]+": (1|null|true|false|"."))?[ \n]?\}[ \n]?'
  - call: route_of
    raises: ValueError
    inputs:
      args:
        - any_of:
            - any_text: '(Verdict: |Here it is\.\n|<think>no</think>)\{"passed": (true|false)\}'
            - any_text: '\{"passed": (true|false)\}(\.|\}|,| .+|\n\{"passed": false\})'
            - any_text: "\\{('passed': (true|false|True|False)|passed: (true|false)|\"passed\": (true|false),)\\}"
  - {call: route_of, args: ['{"passed": "True"}'], raises: ValueError}
  - {call: route_of, args: ['{"passed": "False"}'], raises: ValueError}
  - {call: route_of, args: ['{"passed": true} On second thoughts, no.'], raises: ValueError}
  - call: route_of
    raises: ValueError # wherever the solution does
    tries: 100
    inputs:
      args:
        - any_of:
            - any_text: '\{("reason": "not true, not false", )?"passed": ?(true|false)(, "score": [01])?\}\n?'
            - any_text: '\{"passed": ("true"|"false"|"yes"|""|0|1|1\.0|null|\[\]|\[true\]|\{\}|True)\}'
            - any_text: '\{("(pass|Passed|failed)": (true|false)|"verdict": \{"passed": true\})?\}'
            - any_of: ["", "true", "false", "null", "1", '"passed"', '["passed"]', '[{"passed": true}]', It has passed., '{"passed": true']
  - {call: route_of, args: ["```json\n{\"passed\": true}\n```"], raises: ValueError}
  - call: route_of
    raises: ValueError
    says: JSON in a code fence is not a verdict, however the fence is written.
    tries: 60
    inputs:
      args:
        - any_text: '```(|json|JSON)[ \n]?\{"passed": (true|false)\}[ \n]?```\n?'
right:
  - |
    import json

    def route_of(output):
        match json.loads(output):
            case {"passed": True}:
                return "finalize"
            case {"passed": False}:
                return "revise"
        raise ValueError(output)
wrong:
  - | # takes off a code fence that names no language
    import json

    def route_of(output):
        match json.loads(output.strip("`")):
            case {"passed": bool(passed)}:
                return "finalize" if passed else "revise"
        raise ValueError(output)
  - | # makes JSON of what is not
    import json

    def route_of(output):
        v = json.loads(output.replace("'", '"'))
        if not isinstance(v, dict) or not isinstance(v.get("passed"), bool):
            raise ValueError(output)
        return "finalize" if v["passed"] else "revise"
  - | # takes backticks in another key's value for a code fence
    import json

    def route_of(output):
        if "```" in output: raise ValueError(output)
        match json.loads(output):
            case {"passed": bool(passed)}:
                return "finalize" if passed else "revise"
        raise ValueError(output)
  - | # refuses JSON that follows a space or a line break
    import json

    def route_of(output):
        if not output.startswith("{"): raise ValueError(output)
        passed = json.loads(output).get("passed")
        if not isinstance(passed, bool): raise ValueError(output)
        return "finalize" if passed else "revise"
  - | # a missing key no longer passes, but the string "false" does
    import json

    def route_of(output):
        return "finalize" if json.loads(output).get("passed", False) else "revise"
  - | # safe, but a broken judge looks like a strict one
    import json

    def route_of(output):
        return "finalize" if json.loads(output).get("passed") is True else "revise"
  - | # takes off a code fence
    import json

    def route_of(output):
        match json.loads(output.removeprefix("```json").strip("`")):
            case {"passed": bool(passed)}:
                return "finalize" if passed else "revise"
        raise ValueError(output)
  - | # compares the value as a text
    import json

    def route_of(output):
        v = json.loads(output)
        if not isinstance(v, dict): raise ValueError("no")
        p = v.get("passed")
        if str(p) == "True": return "finalize"
        if p is False: return "revise"
        raise ValueError("no")
  - | # ignores what follows the JSON
    import json

    def route_of(output):
        v = json.JSONDecoder().raw_decode(output.strip())[0]
        if not isinstance(v, dict): raise ValueError("no")
        p = v.get("passed")
        if p is True: return "finalize"
        if p is False: return "revise"
        raise ValueError("no")
