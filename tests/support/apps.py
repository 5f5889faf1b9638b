"""A graph as a compiled LangGraph app, in both of the ways that the kit gives one."""

import euleragent_kit as ek

THREAD = {"configurable": {"thread_id": "1"}}


def exported_app(graph, nodes, **options):
    names = {"__name__": __name__}
    exec(ek.export(graph), names)
    return names["build"](nodes, **options)


APPS = {"to_langgraph": ek.to_langgraph, "export": exported_app}
