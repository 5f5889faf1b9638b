from .analysis.differences import diff as diff
from .analysis.forecast import forecast as forecast
from .analysis.measure import measure as measure
from .analysis.possible_runs import paths as paths
from .analysis.testing.results import run_tests as run_tests
from .base.errors import KitError as KitError
from .checks import load as load
from .checks import validate as validate
from .compiler.export import export as export
from .compiler.ir import compile as compile
from .course.material import example as example
from .course.progress import progress as progress
from .diagnostics import GraphError as GraphError
from .diagnostics import Report as Report
from .lint.findings import lint_langgraph as lint_langgraph
from .notebook.route_tester import route_tester as route_tester
from .notebook.sliders import forecast_sliders as forecast_sliders
from .notebook.stepper import stepper as stepper
from .notebook.workbench import workbench as workbench
from .render.columns import side_by_side as side_by_side
from .render.show import show as show
from .routing.route_table import RouteTable as RouteTable
from .runtime import RunStopped as RunStopped
from .runtime import run as run
from .runtime import to_langgraph as to_langgraph
from .spec.graph import Graph as Graph

__version__: str
