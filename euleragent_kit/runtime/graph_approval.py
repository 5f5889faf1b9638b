"""An approval as a LangGraph node."""

from euleragent_kit.runtime.approvals import read_approval, settle_approval, with_edits
from euleragent_kit.runtime.graph_nodes import Node, ask_person, update_or_stop
from euleragent_kit.runtime.graph_state import load_run
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import Values


class Approval(Node):
    """Resuming runs a node again from its start, so approval is asked apart from the work that it approves."""

    is_approval = True

    async def take_step(self, setup: Setup, state: Values) -> Values:
        run = load_run(state)
        if not run.waiting:
            return {}
        # What a person has changed with update_state wins over what the node proposed.
        edits = {name: run.state.get(name) for name in run.waiting.get("edited", ())}
        asked = with_edits(run.waiting, edits)
        answer = ask_person(asked, lambda answer: read_approval(setup, run, answer, edits))
        run.steps[-1]["wrote"] = asked.get("fields", {})
        await settle_approval(setup, run, answer)
        return update_or_stop(state, run)
