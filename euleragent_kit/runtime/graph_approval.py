"""An approval as a LangGraph node."""

from euleragent_kit.runtime.approvals import read_approval, settle_approval, with_edits
from euleragent_kit.runtime.graph_nodes import Node, ask_person, update_or_stop
from euleragent_kit.runtime.graph_state import load_run
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import RUN_KEY, Values
from euleragent_kit.runtime.updates import adds


class Approval(Node):
    """Resuming runs a node again from its start, so approval is asked apart from the work that it approves."""

    is_approval = True

    async def take_step(self, setup: Setup, state: Values) -> Values:
        run = load_run(state)
        if not run.waiting:
            return {}
        # What a person has changed with update_state wins over what the node proposed.
        edits = {
            name: run.state[name]
            for name, before in state[RUN_KEY]["before_pause"].items()
            if not adds(setup.schema, name) and run.state.get(name) != before
        }
        asked = with_edits(run.waiting, edits)
        answer = ask_person(asked, lambda answer: read_approval(setup, run, answer, edits))
        run.steps[-1]["wrote"] = asked.get("fields", {})
        await settle_approval(setup, run, answer)
        return update_or_stop(state, run)
