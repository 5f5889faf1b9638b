# No model reads the report. The rules run in order, and the first hit wins.
id: graph.judge_branch
description: A test report is routed to pass, fail or unsure

nodes:
  - id: read_report
    kind: judge
    judge:
      route_values: [pass, fail, unsure]
      rules:
        - {route: fail, contains: fail}
        - {route: pass, regex: '\APASS\s*\Z'}  # the whole text: "did not pass" must not approve
      otherwise: unsure
  - {id: file_bug, kind: llm, prompt: Write a bug report from this test report.}
  - {id: ask_person, kind: llm, prompt: Ask the tester what this report means.}

edges:
  - {from: read_report, to: finalize, when: judge.route == pass}
  - {from: read_report, to: file_bug, when: judge.route == fail}
  - {from: read_report, to: ask_person, when: judge.route == unsure}
  - {from: file_bug, to: finalize}
  - {from: ask_person, to: finalize}
